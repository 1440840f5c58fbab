"""A club's seasons, which are the quarters of the year in UTC."""

import calendar
from dataclasses import dataclass
from datetime import UTC, datetime


@dataclass(frozen=True, order=True)
class Season:
    year: int
    quarter: int

    @classmethod
    def at(cls, moment: datetime) -> "Season":
        moment = moment.astimezone(UTC)
        return cls(moment.year, (moment.month + 2) // 3)

    def __str__(self) -> str:
        last = 3 * self.quarter
        return f"{calendar.month_name[last - 2]} to {calendar.month_name[last]} {self.year}"

    @property
    def slug(self) -> str:
        return f"{self.year}-{self.quarter}"

    @property
    def start(self) -> datetime:
        return datetime(self.year, 3 * self.quarter - 2, 1, tzinfo=UTC)

    @property
    def next(self) -> "Season":
        return Season(self.year + self.quarter // 4, self.quarter % 4 + 1)


def between(first: datetime, last: datetime) -> list[Season]:
    """Newest first."""
    seasons = [Season.at(first)]
    while seasons[0] < Season.at(last):
        seasons.insert(0, seasons[0].next)
    return seasons
