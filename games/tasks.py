"""Celery's way in. Each task checks again under the game's lock, so it may be lost, doubled or retried."""

from celery import shared_task
from django.core.management import call_command

from games.actions import computers, heartbeat, resolving, sweeping
from nomicweb.notices import outbox

RUSH = 100
"""When this many turns are due they share tasks, since carrying each alone would add a tenth to the work."""
TURNS_TO_A_TASK = 10


@shared_task
def sweep() -> None:
    heartbeat.beat(heartbeat.SWEEP)
    heartbeat.wait_for_the_web()
    while due := sweeping.claim("due_at"):
        size = 1 if len(due) < RUSH else TURNS_TO_A_TASK
        for first in range(0, len(due), size):
            resolve.delay(due[first : first + size])
        if len(due) < sweeping.BATCH:
            break
    for game_id, turn_id in sweeping.claim("think_at"):
        think.delay(game_id, turn_id)


@shared_task
def resolve(turns: list[tuple[int, int]]) -> None:
    for game_id, turn_id in turns:
        resolving.resolve_turn(game_id, turn_id)


@shared_task
def think(game_id: int, turn_id: int) -> None:
    computers.think(game_id, turn_id)


@shared_task
def tidy() -> None:
    sweeping.send_reminders()
    sweeping.delete_expired_practice()


@shared_task
def prune() -> None:
    """Delete what would otherwise pile up on a site that nobody tends."""
    call_command("clearsessions")
    outbox.prune()
    heartbeat.prune_outages()
