"""Working out deadlines in a named time zone, so that they hold their clock time across daylight saving."""

import calendar
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from games.issue_calendar import LEAST_BEFORE, Calendar

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
ON_TIME = timedelta(minutes=5)
"""A turn that opens this soon after a deadline is counted from that deadline."""


@dataclass(frozen=True)
class Schedule:
    zone: ZoneInfo
    length: timedelta
    weekly: tuple[int, time] | None = None
    """A weekday (Monday is 0) and a clock time, which replace `length`."""
    skip_weekends: bool = False
    issues: Callable[[], Calendar] | None = None
    """Reads the zine's calendar, whose dates replace all of those."""

    def deadline(self, start: datetime) -> datetime:
        """The deadline of a turn that opens at `start`."""
        if self.issues:
            return self.issues().deadline(start)
        if self.weekly:
            weekday, clock = self.weekly
            earliest = (start + LEAST_BEFORE).astimezone(self.zone)
            day = earliest.date() + timedelta(days=(weekday - earliest.weekday()) % 7)
            local = datetime.combine(day, clock, self.zone)
            return (local if local >= earliest else local + WEEK).astimezone(UTC)
        grain = timedelta(minutes=1) if self.length >= timedelta(hours=1) else timedelta(seconds=1)
        return self.later(round_up(start, grain), self.length)

    def later(self, moment: datetime, by: timedelta) -> datetime:
        """Whole days are counted on the wall clock, and the rest as elapsed time."""
        days, rest = divmod(by, DAY)
        local = self._outside_weekend(moment.astimezone(self.zone))
        for _ in range(days):
            local += DAY
            while self._is_left_out(local):
                local += DAY
        return self.after(local, rest)

    def after(self, moment: datetime, elapsed: timedelta) -> datetime:
        """The moment at which this much time will have counted. `time_between` is its inverse."""
        moment = self._outside_weekend(moment.astimezone(self.zone)).astimezone(UTC)
        while self._skips and moment + elapsed >= (weekend := self._midnight(moment, calendar.SATURDAY)):
            elapsed -= weekend - moment
            moment = self._midnight(weekend, calendar.MONDAY)
        return moment + elapsed

    def on_resuming(self, now: datetime, left: timedelta) -> datetime:
        """The deadline of a paused turn: when the time that was left runs out, or an issue's date."""
        if self.issues:
            return self.issues().next_after(now + min(left, LEAST_BEFORE) - timedelta.resolution)
        return self.after(now, left)

    def time_between(self, start: datetime, end: datetime) -> timedelta:
        """The time that counts, which is none on a weekend that is left out."""
        start, counted = self.after(start, timedelta()), timedelta()
        while self._skips and end > (weekend := self._midnight(start, calendar.SATURDAY)):
            counted += weekend - start
            start = self._midnight(weekend, calendar.MONDAY)
        return counted + max(end - start, timedelta())

    def as_meant(self, deadline: datetime, opened_at: datetime) -> datetime:
        """The deadline to count the next one from: 01:30, where the clocks skipped that and made it 02:30."""
        opened, local = opened_at.astimezone(self.zone), deadline.astimezone(self.zone)
        meant = local - ((local.utcoffset() or timedelta()) - (opened.utcoffset() or timedelta()))
        as_opened = abs(meant - datetime.combine(meant.date(), opened.time(), self.zone)) <= ON_TIME
        return meant if as_opened and meant.astimezone(UTC) == deadline else deadline

    def clear_of(self, deadline: datetime, absences: Sequence[tuple[datetime, datetime]]) -> datetime:
        """The deadline, put back a day (or a week, if weekly) at a time until it is in nobody's absence."""
        moved, steps = deadline, count(1)
        while any(start <= moved < end for start, end in absences):
            moved = self.later(deadline, next(steps) * (WEEK if self.weekly else DAY))
        return moved

    def describe(self) -> str:
        if self.issues:
            return "a turn each issue of the zine"
        if self.weekly:
            return f"every {calendar.day_name[self.weekly[0]]} at {self.weekly[1]:%H:%M} ({self.zone})"
        return f"{in_words(self.length)} a turn" + (", not counting weekends" if self.skip_weekends else "")

    @property
    def _skips(self) -> bool:
        return self.skip_weekends and not self.weekly

    def _is_left_out(self, local: datetime) -> bool:
        return self._skips and local.weekday() >= calendar.SATURDAY

    def _outside_weekend(self, local: datetime) -> datetime:
        if self._is_left_out(local):
            return self._midnight(local, calendar.MONDAY).astimezone(self.zone)
        return local

    def _midnight(self, moment: datetime, weekday: int) -> datetime:
        """The start of the next such weekday."""
        day = moment.astimezone(self.zone).date()
        day += timedelta(days=(weekday - day.weekday() - 1) % 7 + 1)
        return datetime.combine(day, time(), self.zone).astimezone(UTC)


def in_a_later_second(moment: datetime, other: datetime) -> bool:
    """For comparing with the times of mail, which have no fractions of a second."""
    return moment.replace(microsecond=0) > other


def round_up(moment: datetime, grain: timedelta = timedelta(seconds=1)) -> datetime:
    return moment + (datetime.min.replace(tzinfo=UTC) - moment) % grain


def in_words(length: timedelta) -> str:
    """A length in the largest unit that measures it exactly: "2 days", "36 hours"."""
    seconds = int(length.total_seconds())
    units = (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))
    unit, size = next((unit, size) for unit, size in units if seconds % size == 0)
    return f"{seconds // size} {unit}{'' if seconds == size else 's'}"


def spell_out(moment: datetime, zone: ZoneInfo) -> str:
    """An absolute time for mail and the log: "Friday 25 December 2026, 18:00 GMT"."""
    local = moment.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"
