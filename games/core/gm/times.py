"""Lengths of time and clock times, read as people type them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError

from games.core.errors import Refused
from nomicweb.players.zones import zone_choices

TYPED_LIMIT = 60
UNITS = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], timedelta(seconds=1)),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], timedelta(minutes=1)),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], timedelta(hours=1)),
    **dict.fromkeys(["d", "day", "days"], timedelta(days=1)),
    **dict.fromkeys(["w", "wk", "wks", "week", "weeks"], timedelta(weeks=1)),
    **dict.fromkeys(["fortnight", "fortnights"], timedelta(weeks=2)),
}
COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBERS = {"half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {word: n for n, word in enumerate(COUNTING, 1)}
# A comma before three digits might mark thousands, so only one or two make a decimal.
PART = re.compile(
    rf"(?:(\d{{1,6}}(?:\.\d+|,\d\d?)?)[ -]?|({'|'.join(NUMBERS)})[ -])([a-z]+)\.?,? ?(?:and |\+ ?)?"
)
CLOCK = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::00)?)?(?:([ap])\.?m\.?)?")


def read_length(typed: str) -> timedelta:
    """A length such as "48 hours", "1d 12h" or "a week", to the nearest second."""
    text = " ".join(typed.casefold().split())
    if text.isdecimal():
        raise ValidationError(f"{text} what? Write “{text} hours” or “{text} days”.")
    if "month" in text:
        raise ValidationError("Months differ in length. Write it in days or weeks.")
    parts = list(PART.finditer(text))
    if "".join(part[0] for part in parts) != text or any(part[3] not in UNITS for part in parts):
        raise ValidationError(f"“{typed}” is not a length of time, such as 48 hours, 3 days or 2 minutes.")
    amounts = ((float(p[1].replace(",", ".")) if p[1] else NUMBERS[p[2]]) * UNITS[p[3]] for p in parts)
    return timedelta(seconds=round(sum(amounts, timedelta()).total_seconds()))


def read_clock(typed: str) -> time:
    """A time of day such as "18:00", "1800", "6.30 pm" or "noon"."""
    text = "".join(typed.casefold().split())
    if text in ("noon", "midday", "12noon"):
        return time(12)
    if text in ("midnight", "24:00"):
        raise ValidationError("Midnight could be either end of the day. Write 23:59 or 00:00.")
    if found := CLOCK.fullmatch(text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if not half and not found[2] and 1 <= hour <= 12:
            raise ValidationError(f"Morning or evening? Write {hour} am or {hour} pm.")
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise ValidationError(f"“{typed}” is not a time of day, such as 18:00 or 6 pm.")


def clock_change(local: datetime) -> Literal["skipped", "doubled"] | None:
    """What daylight saving does to this reading of the clock, if anything."""
    if local.replace(fold=0).utcoffset() == local.replace(fold=1).utcoffset():
        return None
    return "doubled" if _as_shown(local).time() == local.time() else "skipped"


def weekly_oddities(weekday: int, clock: time, zone: ZoneInfo, today: date) -> list[str]:
    """A sentence for each weekly deadline of the coming year that falls in a change of the clocks."""
    first = today + timedelta(days=(weekday - today.weekday()) % 7)
    notes = []
    for week in range(53):
        local = datetime.combine(first + timedelta(weeks=week), clock, zone)
        if change := clock_change(local):
            what = f"skip {clock:%H:%M}" if change == "skipped" else f"show {clock:%H:%M} twice"
            notes.append(
                f"On {local.day} {local:%B %Y} the clocks {what}, "
                f"so that day’s deadline is {_as_shown(local):%H:%M %Z}."
            )
    return notes


def roughly(length: timedelta) -> str:
    units = (("year", 365.25 * 86_400), ("month", 30.44 * 86_400), ("day", 86_400), ("hour", 3_600))
    seconds = length.total_seconds()
    unit, size = next(((unit, size) for unit, size in units if seconds >= 3 * size), ("minute", 60))
    count = max(round(seconds / size), 1)
    return f"{count:,} {unit}{'' if count == 1 else 's'}"


def _as_shown(local: datetime) -> datetime:
    return local.astimezone(UTC).astimezone(local.tzinfo)


def _typed(value: Any) -> str:
    text = str(value or "").strip()
    if len(text) > TYPED_LIMIT:
        raise ValidationError(f"The limit is {TYPED_LIMIT} characters.")
    return text


class LengthField(forms.Field):
    def to_python(self, value: Any) -> timedelta | None:
        return read_length(text) if (text := _typed(value)) else None


class ClockField(forms.Field):
    def to_python(self, value: Any) -> time | None:
        return read_clock(text) if (text := _typed(value)) else None


class ZoneField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=zone_choices, **kwargs)


class MomentForm(forms.Form):
    """A date and a time in a zone. Where the clocks show that time twice, it asks which is meant."""

    day = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = ClockField(help_text="Such as 18:00 or 6 pm.")
    zone = ZoneField(label="Time zone")
    fold = forms.TypedChoiceField(
        choices=[(0, ""), (1, "")], coerce=int, empty_value=None, required=False, widget=forms.HiddenInput
    )

    def start_at(self, moment: datetime, zone: ZoneInfo) -> None:
        local = moment.astimezone(zone)
        self.initial.update(day=local.date(), time=f"{local:%H:%M}", zone=zone.key)

    def moment(self) -> datetime:
        typed = self.cleaned_data
        if not 2000 <= typed["day"].year < 3000:
            raise Refused(f"Check the year: {typed['day'].year}.")
        local = datetime.combine(typed["day"], typed["time"], ZoneInfo(typed["zone"]))
        when = f"In {typed['zone']} on {local.day} {local:%B %Y}"
        if clock_change(local) == "skipped":
            raise Refused(f"{when} the clocks go forward, so there is no {local:%H:%M}. Choose another time.")
        if clock_change(local) == "doubled" and typed["fold"] is None:
            self._ask_which(local)
            raise Refused(f"{when} the clocks go back, so {local:%H:%M} comes twice. Choose which you mean.")
        return local.replace(fold=typed["fold"] or 0).astimezone(UTC)

    def _ask_which(self, local: datetime) -> None:
        both = [f"The first, in {local:%Z}", f"The second, in {local.replace(fold=1):%Z}"]
        self.fields["fold"].widget = forms.RadioSelect(choices=list(enumerate(both)))
        self["fold"].label = f"Which {local:%H:%M}"
