"""GM commands that change deadlines. None plays a turn that was not ready."""

from datetime import datetime, timedelta

from games.core import notify
from games.core.errors import Refused, Stale
from games.core.locking import LockedGame, lock_as_gm
from games.deadlines.steps import (
    FURTHEST,
    LEAST_NOTICE,
    announce_deadline,
    hold_turn_over,
    pause_game,
    public_deadline,
    resume_game,
)
from games.models import TurnRef
from games.schedule import in_words
from games.turns.actions import resolve_if_ready
from nomicweb.players.models import User


def move_deadline(game_id: int, gm: User, ref: TurnRef, deadline: datetime) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        current = _deadline(locked, ref)
        if deadline < current and locked.is_seated(gm):
            raise Refused("You have a seat in this game, so you may only put a deadline back.")
        if deadline < locked.now + LEAST_NOTICE:
            raise Refused(
                f"A deadline must be at least {in_words(LEAST_NOTICE)} away. To resolve now, run the turn."
            )
        announce_deadline(locked, deadline, "Moved the deadline for turn {} to {}.")


def extend_deadline(game_id: int, gm: User, ref: TurnRef, seen: datetime, by: timedelta) -> None:
    """Put back the deadline that the GM saw, so that a double click extends it only once."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        if not timedelta() < by <= FURTHEST:
            raise Refused(f"An extension must be more than nothing, and {FURTHEST.days} days at most.")
        deadline = locked.game.schedule.later(_as_seen(locked, ref, seen), by)
        announce_deadline(locked, deadline, "Extended the deadline for turn {} to {}.")


def hold_over(game_id: int, gm: User, ref: TurnRef, seen: datetime) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        hold_turn_over(locked, _as_seen(locked, ref, seen))


def pause(game_id: int, gm: User, ref: TurnRef) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        _deadline(locked, ref)
        pause_game(locked)


def resume(game_id: int, gm: User, ref: TurnRef) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        locked.named_turn(ref)
        resume_game(locked)
    resolve_if_ready(locked)


def chase(game_id: int, gm: User, ref: TurnRef) -> int:
    """Remind those with nothing on file, and say how many could be reached."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        locked.named_turn(ref)
        missing = [seat for seat in notify.awaited_seats(locked) if seat.user]
        if not missing:
            raise Refused("Nobody who can be reached through the site is missing.")
        entry = f"Chased those with no order for turn {ref.number}."
        if not locked.has_just_logged(entry):
            notify.about_orders(
                locked, missing, notify.Kind.REMINDER, "the GM is waiting", "You have no order on file."
            )
            locked.log(entry)
    return len(missing)


def _deadline(locked: LockedGame, ref: TurnRef) -> datetime:
    deadline = locked.named_turn(ref).deadline
    locked.require_orders_open()
    if deadline is None:
        raise Stale("The game is paused, so it has no deadline.")
    return deadline


def _as_seen(locked: LockedGame, ref: TurnRef, seen: datetime) -> datetime:
    deadline = _deadline(locked, ref)
    if deadline != seen:
        raise Stale(f"The deadline has already moved, to {public_deadline(locked)}.")
    return max(deadline, locked.now)
