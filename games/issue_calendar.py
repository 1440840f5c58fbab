"""When the zine's issues fall: by a rule or a list of dates, in a named time zone."""

import calendar
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil import rrule
from msgspec import Struct, structs

LEAST_BEFORE = timedelta(days=3)
"""A turn that opens closer than this to a fixed deadline runs to the one after."""
WEEKS_AFTER_THE_LIST = 4
"""Games need a deadline even when a list of dates has run out."""
NTHS = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}


class Calendar(Struct, frozen=True, kw_only=True):
    """By default, the midnight that ends each Sunday in UTC. It is stored, so never rename a field."""

    rule: Literal["weeks", "month", "dates"] = "weeks"
    zone: str = "UTC"
    clock: time = time()
    first: date = date(2024, 1, 1)
    """A rule has no issue before this day, and weeks are counted from it."""
    weeks: int = 1
    nth: int = -1
    weekday: int = calendar.FRIDAY
    dates: tuple[datetime, ...] = ()
    dropped: tuple[datetime, ...] = ()
    added: tuple[datetime, ...] = ()
    """A moved issue is one date dropped and another added."""

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    def after(self, moment: datetime) -> Iterator[datetime]:
        """Every later issue's time, without end."""
        return (each.astimezone(UTC) for each in self._all().xafter(moment))

    def next_after(self, moment: datetime) -> datetime:
        return next(self.after(moment))

    def has(self, moment: datetime) -> bool:
        return self.next_after(moment - timedelta.resolution) == moment

    def deadline(self, start: datetime) -> datetime:
        """The issue for a turn that opens at `start`. Where issues come thick and fast, less time will do."""
        first, second = islice(self.after(start), 2)
        before = self._all().before(first)
        gap = first - before if before else second - first
        return first if first - start >= min(LEAST_BEFORE, gap / 2) else second

    def moved(self, old: datetime, new: datetime | None) -> "Calendar":
        """With that issue at another time, or left out."""
        added = {*self.added, new or old} - {old}
        dropped = {*self.dropped, old} - added
        return structs.replace(self, dropped=tuple(sorted(dropped)), added=tuple(sorted(added)))

    def day_of(self, moment: datetime) -> date:
        """The day that an issue bears. Midnight belongs to the day that it ends."""
        return (moment - timedelta.resolution).astimezone(self.tzinfo).date()

    def describe(self) -> str:
        at = f"at {self.clock:%H:%M} ({self.zone})"
        if self.rule == "dates":
            return f"on a list of dates ({self.zone})"
        if self.rule == "month":
            return f"on the {NTHS[self.nth]} {calendar.day_name[self.weekday]} of the month {at}"
        if self.weeks == 1:
            return f"every {self.first:%A} {at}"
        return f"every {self.weeks} weeks, on a {self.first:%A} {at}"

    def _all(self) -> rrule.rruleset:
        start, dates = datetime.combine(self.first, self.clock, self.tzinfo), rrule.rruleset()
        if self.rule == "month":
            rule = rrule.rrule(rrule.MONTHLY, start, byweekday=rrule.weekday(self.weekday, self.nth))
        elif self.rule == "weeks":
            rule = rrule.rrule(rrule.WEEKLY, start, self.weeks)
        else:
            rule = rrule.rrule(rrule.WEEKLY, max(self.dates).astimezone(self.tzinfo), WEEKS_AFTER_THE_LIST)
        # In UTC, since a time that the clocks skip or repeat equals no time in another zone.
        dates.rrule(each.astimezone(UTC) for each in rule)  # type: ignore[arg-type]
        for each in (*self.dates, *self.added):
            dates.rdate(each)
        for each in self.dropped:
            dates.exdate(each)
        return dates
