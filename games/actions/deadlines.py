"""The GM's hand on the clock. None of these ever runs a turn that was not ready."""

from datetime import datetime, timedelta

from games.actions import clock, tell
from games.actions.locking import Held, lock_as_gm
from games.actions.refusals import Refused, Stale
from games.actions.resolving import resolve_if_ready
from games.models import Game, TurnRef
from games.schedule import in_words, round_up
from nomicweb.players.models import User

LEAST_NOTICE = timedelta(minutes=5)
FURTHEST = timedelta(days=366)
LEAST_ON_RESUMING = timedelta(seconds=5)


def move_deadline(game_id: int, gm: User, ref: TurnRef, deadline: datetime) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        current = _deadline(held, ref)
        if deadline < current and held.is_seated(gm):
            raise Refused("You have a seat in this game, so you may only put a deadline back.")
        if deadline < held.now + LEAST_NOTICE:
            raise Refused(
                f"A deadline must be at least {in_words(LEAST_NOTICE)} away. To resolve now, run the turn."
            )
        _move(held, deadline, "Moved the deadline for turn {} to {}.")


def extend_deadline(game_id: int, gm: User, ref: TurnRef, seen: datetime, by: timedelta) -> None:
    """Put back the deadline that the GM saw, so that a double click extends it only once."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        if not timedelta() < by <= FURTHEST:
            raise Refused(f"An extension must be more than nothing, and {FURTHEST.days} days at most.")
        deadline = held.game.schedule.later(_as_seen(held, ref, seen), by)
        _move(held, deadline, "Extended the deadline for turn {} to {}.")


def hold_over(game_id: int, gm: User, ref: TurnRef, seen: datetime) -> None:
    """Give the turn another whole turn's time."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        schedule = held.game.schedule
        start = schedule.as_meant(_as_seen(held, ref, seen), held.turn.opened_at)
        _move(held, schedule.deadline(start), "Held turn {} over until {}.")


def pause(game_id: int, gm: User, ref: TurnRef) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        deadline = _deadline(held, ref)
        held.game.status = Game.Status.PAUSED
        clock.set_deadline(held, deadline)
        held.log(f"Paused the game in turn {ref.number}.")
        tell.everyone(
            held, tell.Kind.DEADLINE_MOVED, "paused", "The GM has paused the game. You can still order."
        )


def resume(game_id: int, gm: User, ref: TurnRef) -> None:
    """Go on with the time that was left."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        game = held.game
        held.named_turn(ref)
        if game.time_left is None:
            raise Stale("The game is not paused.")
        deadline = game.schedule.after(held.now, max(game.time_left, LEAST_ON_RESUMING))
        game.status, game.time_left = Game.Status.RUNNING, None
        clock.set_deadline(held, round_up(deadline))
        if held.all_ready:
            held.log(f"Resumed the game. Everyone is ready, so turn {ref.number} is played now.")
        else:
            held.log(
                f"Resumed the game. The deadline for turn {ref.number} is {clock.public_deadline(held)}."
            )
        tell.everyone(
            held, tell.Kind.DEADLINE_MOVED, "resumed", lambda user: f"Play goes on. {tell.due(held, user)}"
        )
    resolve_if_ready(held)


def chase(game_id: int, gm: User, ref: TurnRef) -> int:
    """Remind those with nothing on file, and say how many could be reached."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        held.named_turn(ref)
        missing = [seat for seat in tell.awaited(held) if seat.user]
        if not missing:
            raise Refused("Nobody who can be reached through the site is missing.")
        entry = f"Chased those with no order for turn {ref.number}."
        if not held.has_just_logged(entry):
            tell.about_orders(
                held, missing, tell.Kind.REMINDER, "the GM is waiting", "You have no order on file."
            )
            held.log(entry)
    return len(missing)


def _deadline(held: Held, ref: TurnRef) -> datetime:
    deadline = held.named_turn(ref).deadline
    if deadline is None:
        raise Stale("The game is paused, so it has no deadline.")
    return deadline


def _as_seen(held: Held, ref: TurnRef, seen: datetime) -> datetime:
    deadline = _deadline(held, ref)
    if deadline != seen:
        raise Stale(f"The deadline has already moved, to {clock.public_deadline(held)}.")
    return max(deadline, held.now)


def _move(held: Held, deadline: datetime, entry: str) -> None:
    if deadline > held.now + FURTHEST:
        raise Refused(f"A deadline can be {FURTHEST.days} days away at most. For longer, pause the game.")
    clock.set_deadline(held, round_up(deadline))
    held.log(entry.format(held.turn.number, clock.public_deadline(held)))
    tell.deadline_moved(held, "The GM has moved the deadline.")
