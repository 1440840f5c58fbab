"""Resolving a turn: once only, even if its task runs twice or dies half way."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from django.db import InterfaceError, OperationalError

from games.actions import attendance, clock, downtime, filing, heartbeat, tell, turns
from games.actions.locking import TASK_WAIT, Held, lock, lock_as_gm
from games.actions.refusals import Busy, Refused, Stale
from games.engine.adjustments import Excuse
from games.models import Game, Order, Turn, TurnRef
from games.schedule import ON_TIME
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
            with lock(game_id, TASK_WAIT) as held:
                if held.game.turn_id != turn_id or not _is_due(held):
                    return
                play_turn(held)
        except (Stale, Busy):
            return
        except (OperationalError, InterfaceError):
            raise  # The database's trouble, not this game's. The sweep will queue the turn again.
        except Exception:
            logger.exception("Game %s is set aside", game_id)
            set_aside(game_id, turn_id, "due_at")
            return
        if held.game.turn_id is None or not held.all_ready:
            return
        turn_id = held.game.turn_id


def resolve_if_ready(released: Held) -> None:
    """Follow a committed write that may have made the turn ready, so that its report is there at once."""
    game = released.game
    if game.turn_id is None or not released.all_ready:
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
    game.press.held().filter(held_for__lte=turn.number).update(published_at=held.now, turn_number=turn.number)
    attendance.count(held, turn, excused)
    turns.carry_on(held, turn, game.schedule.deadline(_start_of_next(held, turn)))
    attendance.review_offers(held, turn.to_play.values())
    tell.report(held, turn)


def _is_due(held: Held) -> bool:
    turn = held.turn
    if held.game.status == Game.Status.RUNNING and held.all_ready:
        return True
    if not turn.is_late(held.now):
        clock.wind(held)
        downtime.allow_for_downtime(held)
        return False
    if turn.deadline is None or not heartbeat.caught_up_to(turn.deadline):
        clock.wind(held)
        return False
    return not downtime.allow_for_downtime(held)


def _start_of_next(held: Held, turn: Turn) -> datetime:
    """Count from the deadline itself if it has only just passed, so that deadlines do not creep."""
    slack = min(ON_TIME, held.game.turn_length / 100)
    if turn.deadline is not None and timedelta() <= held.now - turn.deadline <= slack:
        return held.game.schedule.as_meant(turn.deadline, turn.opened_at)
    return held.now


def set_aside(game_id: int, turn_id: int, retry: Literal["due_at", "think_at"]) -> None:
    """Put off the next try at what has failed, for longer each time, and report the first failure."""
    with suppress(Stale, Busy), lock(game_id, TASK_WAIT) as held:
        if held.game.turn_id != turn_id:
            return
        turn = held.turn
        setattr(turn, retry, held.now + min(FIRST_RETRY * 2 ** min(turn.failures, 10), LONGEST_RETRY))
        turn.failures += 1
        turn.save(update_fields=[retry, "failures"])
        if turn.failures == 1:
            held.log(
                f"Turn {turn.number} could not be resolved. Its orders are safe, and it will be tried again."
            )
            tell.owner_and_gms(
                held,
                "set aside",
                f"Resolving turn {turn.number} failed. The cause is in the server's log. No order is lost, "
                "no other game is delayed, and the turn will be tried again until it works.",
            )
