"""The Nomic Week, which begins at noon on Monday in the club's time zone."""

from datetime import datetime, time, timedelta

from games.models import Club
from games.schedule import WEEK, Schedule

NOON = time(12)


def week_of(club: Club, moment: datetime) -> datetime:
    """When the week that holds this moment began."""
    local = moment.astimezone(club.zone)
    start = datetime.combine(local.date() - timedelta(days=local.weekday()), NOON, local.tzinfo)
    return start if start <= local else start - WEEK


def next_week(club: Club, moment: datetime) -> datetime:
    return week_of(club, moment) + WEEK


def end_of_voting(club: Club, opened_at: datetime) -> datetime:
    """The end of the week, or of the next if the site was down for most of this one."""
    return Schedule(club.zone, WEEK, (0, NOON)).deadline(opened_at)
