"""Keeping the open turn's deadline, and the times at which the sweep must look at it."""

from datetime import datetime, timedelta

from games.actions import queue, tell
from games.actions.locking import Held
from games.models import Game, Seat
from games.schedule import spell_out

REQUEUE = timedelta(seconds=10)
"""How long a queued task has before the sweep takes it for lost."""
REMIND_BEFORE = timedelta(hours=24)


def set_deadline(held: Held, deadline: datetime) -> None:
    """Set the deadline, clear of the absences of those who are to play."""
    game, turn = held.game, held.turn
    held.changed = True
    turn.updated_at, turn.deadline_before_outage = held.now, None
    if game.status == Game.Status.PAUSED:
        game.time_left = game.schedule.time_between(held.now, deadline)
        turn.deadline = turn.remind_at = None
    elif not game.is_practice:
        to_play = [
            seat.occupant_id for seat in held.seats if seat.duty != Seat.Duty.NONE and seat.occupant_id
        ]
        absences = game.absences.filter(occupant__in=to_play, ends_at__gt=deadline)
        turn.deadline = game.schedule.clear_of(deadline, list(absences.values_list("starts_at", "ends_at")))
        turn.remind_at = turn.deadline - min(REMIND_BEFORE, (turn.deadline - held.now) / 3)
        if turn.deadline != deadline:
            absences.filter(starts_at__lt=turn.deadline).update(moved_turn=turn.number)
            held.log(
                f"A booked absence puts back the deadline for turn {turn.number} to {public_deadline(held)}."
            )
    wind(held)


def present_deadline(held: Held) -> datetime:
    """The open turn's deadline, or in a paused game what it would be if play resumed now."""
    game = held.game
    if game.turn and game.turn.deadline:
        return game.turn.deadline
    return game.schedule.after(held.now, game.time_left or timedelta())


def give_a_full_turn(held: Held, why: str) -> None:
    """Put the deadline back, if need be, for someone who has only now been called on."""
    deadline = held.game.schedule.deadline(held.now)
    if present_deadline(held) < deadline:
        set_deadline(held, deadline)
        log_deadline(held)
        tell.deadline_moved(held, why)


def log_deadline(held: Held) -> None:
    """Record a deadline that has moved as a consequence of something else."""
    if held.game.turn and held.turn.deadline:
        held.log(f"The deadline for turn {held.turn.number} is now {public_deadline(held)}.")


def wind(held: Held) -> None:
    """Save the open turn, with when it is next due. Call it after any change of deadline or duty."""
    turn = held.turn
    running = held.game.status == Game.Status.RUNNING
    turn.due_at = held.now if running and held.all_ready else turn.deadline
    thinking = any(seat.is_computer for seat in tell.awaited(held))
    newly_thinking = thinking and turn.think_at is None
    turn.think_at = held.now + REQUEUE if thinking else None
    turn.save()
    if newly_thinking:
        queue.after_commit("games.tasks.think", held.game.pk, turn.pk)


def public_deadline(held: Held) -> str:
    deadline = held.turn.deadline
    return spell_out(deadline, held.game.schedule.zone) if deadline else "a time to be set when play resumes"
