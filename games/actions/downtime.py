"""Moving a deadline that an outage hit, so that it costs no player a fine."""

from datetime import timedelta

from games.actions import clock, tell
from games.actions.heartbeat import AFTERMATH, GAP
from games.actions.locking import Held
from games.models import Heartbeat, Outage
from games.schedule import round_up

MOST_MOVES = 2
"""After this many a turn resolves unfined, or a laptop that is shut each night would never end a game."""
MOST_MADE_UP = timedelta(hours=12)


def host_seen_since_deadline(held: Held) -> bool:
    """Until both heartbeats have passed the deadline, it may lie inside an outage that has not ended."""
    return not Heartbeat.objects.filter(at__lt=held.turn.deadline).exists()


def allow_for_downtime(held: Held) -> bool:
    """Move a deadline that an outage hit to the recovery plus the time lost. Says whether it moved."""
    turn = held.turn
    if turn.deadline is None or turn.downtime_moves >= MOST_MOVES or not tell.awaited(held):
        return False
    outages = Outage.objects.filter(began_at__lte=turn.deadline, ended_at__gte=turn.deadline - AFTERMATH)
    made_up = [outage.ended_at + min(outage.ended_at - outage.began_at, MOST_MADE_UP) for outage in outages]
    # The web and the sweep each report the same outage, a moment apart. It must count as one move.
    if not made_up or max(made_up) < turn.deadline + GAP:
        return False
    turn.downtime_moves += 1
    clock.set_deadline(held, round_up(max(*made_up, held.now + GAP)))
    held.log(
        f"The site was down, so the deadline for turn {turn.number} moves to {clock.public_deadline(held)}."
    )
    tell.deadline_moved(held, "The site was down for a while, and you get the time back.")
    return True
