"""Finding the work that has fallen due. The database holds all of it; the broker only carries it."""

from contextlib import suppress
from typing import Literal

from django.db import transaction
from django.utils import timezone

from games.actions import clock, tell
from games.actions.locking import TASK_WAIT, lock
from games.actions.refusals import Busy, Stale
from games.models import Game, Turn

BATCH = 500


def claim(column: Literal["due_at", "think_at"]) -> list[tuple[int, int]]:
    """The (game, turn) pairs to queue. Any that is still not done a little later is claimed again."""
    now = timezone.now()
    due = Turn.objects.filter(**{f"{column}__lte": now})
    if not due.exists():
        return []
    with transaction.atomic():
        # Skipping locked rows, the sweep waits for no game, and two sweeps claim different turns.
        claimed = list(
            due.select_for_update(skip_locked=True).order_by(column).values_list("game", "pk")[:BATCH]
        )
        Turn.objects.filter(pk__in=[pk for _, pk in claimed]).update(**{column: now + clock.REQUEUE})
    return claimed


def send_reminders() -> None:
    for game_id, turn_id in Turn.objects.filter(remind_at__lte=timezone.now()).values_list("game", "pk"):
        with suppress(Stale, Busy), lock(game_id, TASK_WAIT) as held:
            if held.game.turn_id != turn_id or held.turn.remind_at is None or held.turn.remind_at > held.now:
                continue
            held.turn.remind_at = None
            held.turn.save(update_fields=["remind_at"])
            if not held.turn.is_late(held.now):
                tell.about_orders(
                    held, tell.awaited(held), tell.Kind.REMINDER, "reminder", "You have no order on file."
                )


def delete_expired_practice() -> None:
    expired = Game.objects.filter(is_practice=True, expires_at__lte=timezone.now())
    Game.objects.filter(pk__in=list(expired.values_list("pk", flat=True)[:100])).delete()
