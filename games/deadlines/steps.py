"""Keeping the open turn's deadline, and the times at which the sweep must look at it."""

from datetime import datetime, timedelta

from games.core import news, notify, queue
from games.core.errors import Refused, Stale
from games.core.locking import LockedGame
from games.models import Game, Seat
from games.schedule import round_up, spell_out

REQUEUE = timedelta(seconds=10)
"""How long a queued task has before the sweep takes it for lost."""
REMIND_BEFORE = timedelta(hours=24)
FURTHEST = timedelta(days=366)
LEAST_NOTICE = timedelta(minutes=5)
LEAST_ON_RESUMING = timedelta(seconds=5)


def set_deadline(locked: LockedGame, deadline: datetime) -> None:
    """Set the deadline, clear of the absences of those who are to play."""
    game, turn = locked.game, locked.turn
    locked.require_orders_open()
    locked.changed = True
    turn.updated_at, turn.deadline_before_outage = locked.now, None
    if game.status == Game.Status.PAUSED:
        game.time_left = game.schedule.time_between(locked.now, deadline)
        turn.deadline = turn.remind_at = None
    elif not game.is_practice:
        to_play = [
            seat.occupant_id for seat in locked.seats if seat.duty != Seat.Duty.NONE and seat.occupant_id
        ]
        absences = game.absences.filter(occupant__in=to_play, ends_at__gt=deadline)
        turn.deadline = game.schedule.clear_of(deadline, list(absences.values_list("starts_at", "ends_at")))
        turn.remind_at = turn.deadline - min(REMIND_BEFORE, (turn.deadline - locked.now) / 3)
        if turn.deadline != deadline:
            absences.filter(starts_at__lt=turn.deadline).update(moved_turn=turn.number)
            locked.log(
                f"A booked absence puts back the deadline for turn {turn.number} "
                f"to {public_deadline(locked)}."
            )
    schedule_turn(locked)


def current_deadline(locked: LockedGame) -> datetime:
    """The open turn's deadline, or in a paused game what it would be if play resumed now."""
    game = locked.game
    if game.turn and game.turn.deadline:
        return game.turn.deadline
    return game.schedule.on_resuming(locked.now, game.time_left or timedelta())


def give_a_full_turn(locked: LockedGame, why: str) -> None:
    """Put the deadline back, if need be, for someone who has only now been called on."""
    deadline = locked.game.schedule.deadline(locked.now)
    if current_deadline(locked) < deadline:
        set_deadline(locked, deadline)
        log_deadline(locked)
        notify.deadline_moved(locked, why)


def announce_deadline(locked: LockedGame, deadline: datetime, entry: str) -> None:
    """Move it by decision. `entry` is for the log, with braces for the turn and the time."""
    if deadline > locked.now + FURTHEST:
        raise Refused(f"A deadline can be {FURTHEST.days} days away at most. For longer, pause the game.")
    set_deadline(locked, round_up(deadline))
    locked.log(entry.format(locked.turn.number, public_deadline(locked)))
    notify.deadline_moved(locked, f"{locked.decider} has moved the deadline.")


def hold_turn_over(locked: LockedGame, deadline: datetime) -> None:
    """Give the turn another whole turn's time after that deadline."""
    schedule = locked.game.schedule
    later = schedule.deadline(schedule.as_meant(deadline, locked.turn.opened_at))
    announce_deadline(locked, later, "Held turn {} over until {}.")


def pause_game(locked: LockedGame) -> None:
    deadline = current_deadline(locked)
    locked.game.status = Game.Status.PAUSED
    set_deadline(locked, deadline)
    locked.log(f"Paused the game in turn {locked.turn.number}.")
    said = f"{locked.decider} has paused the game."
    notify.everyone(locked, notify.Kind.DEADLINE_MOVED, "paused", f"{said} You can still order.")
    news.post(locked, said)


def resume_game(locked: LockedGame) -> None:
    """Go on with the time that was left, or on the calendar to an issue."""
    game, number = locked.game, locked.turn.number
    if game.time_left is None:
        raise Stale("The game is not paused.")
    deadline = game.schedule.on_resuming(locked.now, max(game.time_left, LEAST_ON_RESUMING))
    game.status, game.time_left = Game.Status.RUNNING, None
    set_deadline(locked, round_up(deadline))
    if locked.all_ready:
        locked.log(f"Resumed the game. Everyone is ready, so turn {number} is played now.")
    else:
        locked.log(f"Resumed the game. The deadline for turn {number} is {public_deadline(locked)}.")
    notify.everyone(
        locked,
        notify.Kind.DEADLINE_MOVED,
        "resumed",
        lambda user: f"Play goes on. {notify.deadline_sentence(locked, user)}",
    )
    news.post(locked, "Play goes on.")


def log_deadline(locked: LockedGame) -> None:
    """Record a deadline that has moved as a consequence of something else."""
    if locked.game.turn and locked.turn.deadline:
        locked.log(f"The deadline for turn {locked.turn.number} is now {public_deadline(locked)}.")


def schedule_turn(locked: LockedGame) -> None:
    """Save the open turn, with when it is next due. Call it after any change of deadline or duty."""
    turn = locked.turn
    running = locked.game.status == Game.Status.RUNNING
    turn.due_at = locked.now if running and locked.all_ready else turn.deadline
    thinking = turn.wants_hint or any(seat.is_computer for seat in notify.awaited_seats(locked))
    newly_thinking = thinking and turn.think_at is None
    turn.think_at = locked.now + REQUEUE if thinking else None
    turn.save()
    if newly_thinking:
        task = "think_in_practice" if locked.game.is_practice else "think"
        queue.after_commit(f"games.tasks.{task}", locked.game.pk, turn.pk)


def public_deadline(locked: LockedGame) -> str:
    deadline = locked.turn.deadline
    return (
        spell_out(deadline, locked.game.schedule.zone) if deadline else "a time to be set when play resumes"
    )
