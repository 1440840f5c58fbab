"""Finding the turns that are due, and resolving each once only, even if its task runs twice or dies."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.core import notify
from games.core.errors import Busy, Refused, Stale
from games.core.locking import TASK_WAIT, LockedGame, lock, lock_as_gm
from games.deadlines.steps import REQUEUE, schedule_turn
from games.downtime import actions as downtime
from games.downtime.mailbox import awaits_mail, unheard_among
from games.downtime.steps import MOST_MOVES, WEB_GAP, allow_for_downtime, note_game_was_down, recovered_at
from games.engine.adjustments import Excuse
from games.engine.english import listed
from games.engine.errors import NotInstalled
from games.engine.protocol import Verdict
from games.models import Game, Order, Turn, TurnRef
from games.orders.steps import orders_to_play
from games.schedule import ON_TIME
from games.seats.steps import count_nmrs, is_deserted, review_offers
from games.turns.steps import (
    adjudicate,
    close_turn,
    end_early,
    open_next_or_finish,
    publish_turn,
    record_adjustment,
)
from nomicweb.players.models import User

logger = logging.getLogger(__name__)

MOST_IN_A_ROW = 20
"""Orders left in advance can make turn after turn ready. Past this many the sweep takes over."""
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)

BATCH = 500
DESERTED = "The game was abandoned, since nobody was playing."


def resolve_turn(game_id: int, turn_id: int) -> None:
    """Resolve the turn if it is still open and due, and then any that are ready as soon as they open."""
    for _ in range(MOST_IN_A_ROW):
        try:
            with lock(game_id, TASK_WAIT) as locked:
                if locked.game.turn_id != turn_id:
                    return
                if not locked.game.is_installed:
                    logger.warning("Game %s is set aside: %s", game_id, NotInstalled(locked.game.kind))
                    _put_off(locked, "due_at")
                    note_game_was_down(locked)
                    return
                if not _is_due(locked):
                    return
                if locked.game.info.hand_run:
                    close_turn(locked)
                else:
                    play_turn(locked)
        except (Stale, Busy):
            return
        except (OperationalError, InterfaceError):
            raise  # The database's trouble, not this game's. The sweep will queue the turn again.
        except Exception:
            logger.exception("Game %s is set aside", game_id)
            set_aside(game_id, turn_id, "due_at")
            return
        if locked.game.turn_id is None or not locked.all_ready:
            return
        turn_id = locked.game.turn_id


def resolve_if_ready(locked: LockedGame) -> None:
    """Follow a committed write that may have made the turn ready, so that its report is there at once."""
    game = locked.game
    if game.turn_id is None or not locked.all_ready:
        return
    try:
        resolve_turn(game.pk, game.turn_id)
    except (OperationalError, InterfaceError):
        logger.warning("Game %s is left to the sweep", game.pk)


def run_turn_now(game_id: int, gm: User, ref: TurnRef) -> None:
    """Resolve the named turn without waiting. Whoever has sent nothing NMRs."""
    with lock_as_gm(game_id, gm) as locked:
        turn = locked.named_turn(ref)
        if locked.game.status == Game.Status.PAUSED:
            raise Refused("The game is paused. Resume it first.")
        if locked.game.info.hand_run:
            raise Refused("Entries stay sealed until their deadline. You can move the deadline nearer.")
        locked.log(f"Ran turn {turn.number} without waiting for its deadline.")
        play_turn(locked)
    resolve_if_ready(locked)


def play_turn(locked: LockedGame, verdict: Verdict | None = None) -> None:
    """`verdict` is the GM's, on a hand-run game's turn that has closed."""
    game, turn = locked.game, locked.turn
    orders = orders_to_play(locked, turn)
    missing = [actor for actor in turn.to_play if actor not in orders]
    excused = frozenset(missing if turn.downtime_moves >= MOST_MOVES else ())
    if excused:
        locked.log(f"The site was down repeatedly during turn {turn.number}, so its NMRs are not fined.")
    if spared := [
        actor for actor in missing if turn.number in locked.seat_named(turn.to_play[actor]).spared_in
    ]:
        locked.log(
            f"No fine for {listed(spared)} in turn {turn.number}: the order on file had been set aside."
        )
    if unheard := [actor for actor in unheard_among(locked, missing) if actor not in excused]:
        locked.log(f"No fine for {listed(unheard)} in turn {turn.number}: the site could not read its mail.")
    if excused := excused.union(spared, unheard):
        record_adjustment(locked, Excuse(after=game.turns_played, actors=tuple(sorted(excused))))
    texts = {actor: orders[actor].text if actor in orders else None for actor in turn.to_play}
    step = adjudicate(locked, turn, texts, excused, verdict)

    if turn.failures:
        locked.log(f"Turn {turn.number} has now been resolved, and the game goes on.")
    publish_turn(locked, turn, step)
    turn.played_orders = {actor: order.pk for actor, order in orders.items()}
    turn.entered_by_gm = [actor for actor, order in orders.items() if order.source == Order.Source.GM]
    game.press.held().filter(held_for__lte=turn.number).update(
        published_at=locked.now, turn_number=turn.number
    )
    count_nmrs(locked, turn, excused)
    open_next_or_finish(locked, turn, game.schedule.deadline(_start_of_next(locked, turn)))
    if game.run_by_players and game.turn and is_deserted(locked):
        locked.log("Every player has gone silent, so the game is abandoned.")
        end_early(locked, "abandoned", DESERTED)
    review_offers(locked, turn.to_play.values())
    notify.report(locked, turn)


def set_aside(game_id: int, turn_id: int, retry: Literal["due_at", "think_at"]) -> None:
    """Put off the next try at what has failed, for longer each time, and report the first failure."""
    with suppress(Stale, Busy), lock(game_id, TASK_WAIT) as locked:
        if locked.game.turn_id != turn_id:
            return
        _put_off(locked, retry)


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
        Turn.objects.filter(pk__in=[pk for _, pk in claimed]).update(**{column: now + REQUEUE})
    return claimed


def send_reminders() -> None:
    for game_id, turn_id in Turn.objects.filter(remind_at__lte=timezone.now()).values_list("game", "pk"):
        with suppress(Stale, Busy), lock(game_id, TASK_WAIT) as locked:
            if (
                locked.game.turn_id != turn_id
                or locked.turn.remind_at is None
                or locked.turn.remind_at > locked.now
            ):
                continue
            locked.turn.remind_at = None
            locked.turn.save(update_fields=["remind_at"])
            if not locked.turn.is_late(locked.now):
                notify.about_orders(
                    locked,
                    notify.awaited_seats(locked),
                    notify.Kind.REMINDER,
                    "reminder",
                    "You have no order on file.",
                )


def _is_due(locked: LockedGame) -> bool:
    turn = locked.turn
    if locked.game.status == Game.Status.RUNNING and locked.all_ready:
        return True
    if not turn.is_late(locked.now):
        schedule_turn(locked)
        allow_for_downtime(locked)
        return False
    if (
        turn.deadline is None
        or not downtime.caught_up_to(turn.deadline)
        or awaits_mail(locked, turn.deadline)
    ):
        schedule_turn(locked)
        return False
    if allow_for_downtime(locked):
        return False
    # The outage may have held up a change of order, even in a process that has yet to beat.
    if (recovered := recovered_at(locked, turn.deadline)) and not downtime.caught_up_to(recovered + WEB_GAP):
        schedule_turn(locked)
        return False
    return True


def _start_of_next(locked: LockedGame, turn: Turn) -> datetime:
    """Count from the deadline itself if it has only just passed, so that deadlines do not creep."""
    slack = min(ON_TIME, locked.game.turn_length / 100)
    if turn.deadline is not None and timedelta() <= locked.now - turn.deadline <= slack:
        return locked.game.schedule.as_meant(turn.deadline, turn.opened_at)
    return locked.now


def _put_off(locked: LockedGame, retry: Literal["due_at", "think_at"]) -> None:
    turn = locked.turn
    setattr(turn, retry, locked.now + min(FIRST_RETRY * 2 ** min(turn.failures, 10), LONGEST_RETRY))
    turn.failures += 1
    turn.save(update_fields=[retry, "failures"])
    if turn.failures == 1:
        locked.log(
            f"Turn {turn.number} could not be resolved. Its orders are safe, and it will be tried again."
        )
        notify.owner_and_gms(
            locked,
            "set aside",
            f"Resolving turn {turn.number} failed. The cause is in the server's log. No order is lost, "
            "no other game is delayed, and the turn will be tried again until it works.",
        )
