"""The editor's forms for the calendar."""

import calendar as names
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from games.core.gm.times import ClockField, MomentForm, ZoneField
from games.issue_calendar import NTHS, Calendar
from games.issue_dates.reading import EXAMPLE, MOST_DATES, read_dates, write_date

MOST_WEEKS = 26
RULES = {"weeks": "Every week, or every few weeks", "month": "Once a month", "dates": "On a list of dates"}
FIELDS = {"weeks": ["weeks", "first"], "month": ["nth", "weekday"], "dates": ["dates"]}


class CalendarForm(forms.Form):
    rule = forms.ChoiceField(label="Issues fall", choices=RULES, widget=forms.RadioSelect)
    weeks = forms.IntegerField(label="Weeks apart", min_value=1, max_value=MOST_WEEKS, required=False)
    first = forms.DateField(
        label="Starting on", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    nth = forms.TypedChoiceField(label="On the", choices=NTHS, coerce=int, required=False)
    weekday = forms.TypedChoiceField(
        label="Day of the week", choices=list(enumerate(names.day_name)), coerce=int, required=False
    )
    dates = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text=f"One to a line, {EXAMPLE}. Up to {MOST_DATES}.",
    )
    clock = ClockField(label="At what time", help_text="Such as 18:00 or 6 pm. It is the games’ deadline.")
    zone = ZoneField(
        label="Time zone", help_text="Issues keep their clock time when daylight saving changes."
    )
    issues_wait = forms.BooleanField(
        label="Every issue waits for an editor to publish it",
        required=False,
        help_text="Otherwise one that no editor has touched comes out by itself.",
    )

    def __init__(self, calendar: Calendar, issues_wait: bool, data: Any = None) -> None:
        self.old, now = calendar, timezone.now()
        listed = sorted({*calendar.dates, *calendar.added} - {*calendar.dropped}) if calendar.dates else []
        unmoved = Calendar(
            zone=calendar.zone, clock=calendar.clock, first=calendar.first, weeks=calendar.weeks
        )
        initial = {name: getattr(calendar, name) for name in ("rule", "weeks", "nth", "weekday", "zone")}
        initial |= {
            "first": unmoved.next_after(now).astimezone(calendar.tzinfo).date(),
            "clock": f"{calendar.clock:%H:%M}",
            "dates": "\n".join(
                write_date(each, calendar.clock, calendar.tzinfo) for each in listed if each > now
            ),
            "issues_wait": issues_wait,
        }
        super().__init__(data, initial=initial)

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields that belong to one rule, which a style sheet hides while another is chosen."""
        layout = [("", ["rule"]), *FIELDS.items(), ("", ["clock", "zone", "issues_wait"])]
        return [(rule, [self[name] for name in fields]) for rule, fields in layout]

    def clean(self) -> None:
        typed = self.cleaned_data
        for rule, fields in FIELDS.items():
            for name in fields:
                if rule != typed.get("rule"):
                    self.errors.pop(name, None)
                elif typed.get(name) in (None, "") and name not in self.errors:
                    self.add_error(name, "This is needed.")
        if self.errors:
            return
        today = timezone.localdate()
        if typed["rule"] == "weeks" and abs(typed["first"].year - today.year) > 5:
            self.add_error("first", f"Check the year: {typed['first'].year}.")
        if typed["rule"] == "dates":
            try:
                typed["dates"] = read_dates(typed["dates"], typed["clock"], ZoneInfo(typed["zone"]), today)
            except forms.ValidationError as faults:
                self.add_error("dates", faults)

    def calendar(self) -> Calendar:
        """The old one if its rule was left alone, so that moved issues stay moved."""
        typed = self.cleaned_data
        wanted = ["rule", "clock", "zone", *FIELDS[typed["rule"]]]
        changed = set(self.changed_data) - {"clock"} | (
            {"clock"} if typed["clock"] != self.old.clock else set()
        )
        return Calendar(**{name: typed[name] for name in wanted}) if changed & set(wanted) else self.old


class MoveIssueForm(MomentForm):
    def __init__(self, due: datetime, zone: ZoneInfo, data: Any = None) -> None:
        super().__init__(data)
        self.start_at(due, zone)
