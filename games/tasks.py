"""Celery's way in. Each task checks again under the game's lock, so it may be lost, doubled or retried."""

from celery import shared_task
from django.core.management import call_command

from games.actions import computers, heartbeat, resolving, sweeping
from nomicweb.notices import outbox


@shared_task
def sweep() -> None:
    heartbeat.beat("sweep")
    while due := sweeping.claim("due_at"):
        for game_id, turn_id in due:
            resolve.delay(game_id, turn_id)
        if len(due) < sweeping.BATCH:
            break
    for game_id, turn_id in sweeping.claim("think_at"):
        think.delay(game_id, turn_id)


@shared_task
def resolve(game_id: int, turn_id: int) -> None:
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
