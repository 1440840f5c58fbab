"""When a ballot closes, at a table or in a club. It has the promises of a deadline."""

from datetime import datetime, timedelta

from games.downtime.actions import caught_up_to
from games.downtime.steps import time_made_up
from games.models import Ballot


def has_closed(ballot: Ballot, now: datetime, least: timedelta) -> bool:
    """Votes that are queued are waited for. An outage moves `closes_at`, unsaved, at least that far ahead."""
    if now < ballot.closes_at or not caught_up_to(ballot.closes_at):
        return False
    if moved := time_made_up(ballot.closes_at, ballot.opened_at, ballot.game_id):
        ballot.closes_at = max(moved, now + least)
    return not moved
