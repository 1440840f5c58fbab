"""Resolving a turn: once only, even if its task runs twice or dies half way."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.urls import reverse

from games.actions import attendance, clock, downtime, filing, tell, turns
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.refusals import Refused, Stale
from games.engine.adjustments import Excuse
from games.models import Game, Order, Turn, TurnRef
from nomicweb.players.models import User

logger = logging.getLogger(__name__)

MOST_IN_A_ROW = 20
"""Orders left in advance can make turn after turn ready. Past this many the sweep takes over."""
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(minutes=10)


def resolve_turn(game_id: int, turn_id: int) -> None:
    """Resolve the turn if it is still open and due, and then any that are ready as soon as they open."""
    for _ in range(MOST_IN_A_ROW):
        try:
            with lock(game_id) as held:
                if held.game.turn_id != turn_id or not _is_due(held):
                    return
                play_turn(held)
        except Stale:
            return
        except (OperationalError, InterfaceError):
            raise  # The database's trouble, not this game's. The sweep will queue the turn again.
        except Exception:
            logger.exception("Game %s is set aside", game_id)
            _set_aside(game_id, turn_id)
            return
        if held.game.turn_id is None or not clock.all_ready(held):
            return
        turn_id = held.game.turn_id


def resolve_if_ready(released: Held) -> None:
    """Follow a committed write that may have made the turn ready, so that its report is there at once."""
    game = released.game
    if game.turn_id is None or not clock.all_ready(released):
        return
    try:
        resolve_turn(game.pk, game.turn_id)
    except (OperationalError, InterfaceError):
        logger.warning("Game %s is left to the sweep", game.pk)


def run_turn_now(game_id: int, gm: User, ref: TurnRef) -> None:
    """Resolve the named turn without waiting. Whoever has sent nothing NMRs."""
    with lock_as_gm(game_id, gm) as held:
        turn = held.named_turn(ref)
        if held.game.status == Game.Status.PAUSED:
            raise Refused("The game is paused. Resume it first.")
        held.log(f"Ran turn {turn.number} without waiting for its deadline.")
        play_turn(held)
    resolve_if_ready(held)


def play_turn(held: Held) -> None:
    game, turn = held.game, held.turn
    orders = {
        actor: plan[turn.number] for actor, plan in filing.plans(held, turn).items() if turn.number in plan
    }
    missing = [actor for actor in turn.to_play if actor not in orders]
    excused = frozenset(missing if turn.downtime_moves >= downtime.MOST_MOVES else ())
    if excused:
        turns.record_adjustment(held, Excuse(after=game.turns_played, actors=tuple(sorted(excused))))
        held.log(f"The site was down repeatedly during turn {turn.number}, so its NMRs are not fined.")
    texts = {actor: orders[actor].text if actor in orders else None for actor in turn.to_play}
    step = held.rules.resolve(held.state, texts, turns.chance_for(held, turn.number), excused)

    if turn.failures:
        held.log(f"Turn {turn.number} has now been resolved, and the game goes on.")
    turns.publish(held, turn, step)
    turn.played_orders = {actor: order.pk for actor, order in orders.items()}
    turn.entered_by_gm = [actor for actor, order in orders.items() if order.source == Order.Source.GM]
    game.press.held().update(published_at=held.now, turn_number=turn.number)
    attendance.count(held, turn, excused)
    turns.carry_on(held, turn, game.schedule.deadline(_start_of_next(held, turn)))
    attendance.offer_deserted_seats(held, turn)
    tell.report(held, turn)


def _is_due(held: Held) -> bool:
    turn = held.turn
    if held.game.status == Game.Status.RUNNING and clock.all_ready(held):
        return True
    if not turn.is_late(held.now):
        clock.wind(held)
        downtime.allow_for_downtime(held)
        return False
    if not tell.awaited(held):
        return True
    if not downtime.host_seen_since_deadline(held):
        clock.wind(held)
        return False
    return not downtime.allow_for_downtime(held)


def _start_of_next(held: Held, turn: Turn) -> datetime:
    """Count from the deadline itself if it has only just passed, so that deadlines do not creep."""
    slack = min(timedelta(minutes=5), held.game.turn_length / 100)
    on_time = turn.deadline is not None and timedelta() <= held.now - turn.deadline <= slack
    return turn.deadline if on_time and turn.deadline else held.now


def _set_aside(game_id: int, turn_id: int) -> None:
    with lock(game_id) as held:
        if held.game.turn_id != turn_id:
            return
        turn = held.turn
        turn.due_at = held.now + min(FIRST_RETRY * 2 ** min(turn.failures, 10), LONGEST_RETRY)
        turn.failures += 1
        turn.save(update_fields=["due_at", "failures"])
        if turn.failures == 1:
            held.log(
                f"Turn {turn.number} could not be resolved. Its orders are safe, and it will be tried again."
            )
            tell.users(
                held,
                User.objects.filter(Q(is_superuser=True) | Q(games_run=held.game)).distinct(),
                tell.Kind.GM,
                "set aside",
                f"Resolving turn {turn.number} failed. The cause is in the server's log. No order is lost, "
                "no other game is delayed, and the turn will be tried again until it works.",
                reverse("admin:index"),
            )
