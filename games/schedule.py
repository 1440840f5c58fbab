"""Working out deadlines in a named time zone, so that they hold their clock time across daylight saving."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
LEAST_BEFORE_WEEKLY = timedelta(days=3)
"""A turn that opens closer than this to the weekly deadline runs to the week after."""


@dataclass(frozen=True)
class Schedule:
    zone: ZoneInfo
    length: timedelta
    weekly: tuple[int, time] | None = None
    """A weekday (Monday is 0) and a clock time, which replace `length`."""
    skip_weekends: bool = False

    def deadline(self, start: datetime) -> datetime:
        """The deadline of a turn that opens at `start`."""
        if self.weekly:
            weekday, clock = self.weekly
            earliest = (start + LEAST_BEFORE_WEEKLY).astimezone(self.zone)
            day = earliest.date() + timedelta(days=(weekday - earliest.weekday()) % 7)
            local = datetime.combine(day, clock, self.zone)
            return (local if local >= earliest else local + WEEK).astimezone(UTC)
        grain = timedelta(minutes=1) if self.length >= timedelta(hours=1) else timedelta(seconds=1)
        return self.later(round_up(start, grain), self.length)

    def later(self, moment: datetime, by: timedelta) -> datetime:
        """Whole days are counted on the wall clock, and the rest as elapsed time."""
        days, rest = divmod(by, DAY)
        local = moment.astimezone(self.zone)
        for _ in range(days):
            local = self._working(local + DAY)
        return self._working((local.astimezone(UTC) + rest).astimezone(self.zone)).astimezone(UTC)

    def clear_of(self, deadline: datetime, absences: Sequence[tuple[datetime, datetime]]) -> datetime:
        """The deadline, put back a day (or a week, if weekly) at a time until it is in nobody's absence."""
        while any(start <= deadline < end for start, end in absences):
            local = deadline.astimezone(self.zone)
            deadline = (local + WEEK).astimezone(UTC) if self.weekly else self.later(deadline, DAY)
        return deadline

    def describe(self) -> str:
        if self.weekly:
            return f"every {calendar.day_name[self.weekly[0]]} at {self.weekly[1]:%H:%M} ({self.zone})"
        return f"{in_words(self.length)} a turn" + (", not counting weekends" if self.skip_weekends else "")

    def _working(self, local: datetime) -> datetime:
        while self.skip_weekends and not self.weekly and local.weekday() >= calendar.SATURDAY:
            local += DAY
        return local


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
