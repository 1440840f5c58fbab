"""Booking and cancelling an absence."""

from datetime import date, datetime, time, timedelta

from games.core import notify
from games.core.errors import Refused
from games.core.locking import lock
from games.deadlines.steps import set_deadline
from games.models import Absence, Game
from games.schedule import DAY
from nomicweb.players.models import User

NOTICE = timedelta(hours=48)
FURTHEST = timedelta(days=366)


def book_absence(game_id: int, user: User, first_day: date, last_day: date) -> Absence:
    """Book whole days, as the player's own time zone counts them."""
    with lock(game_id) as locked:
        game, occupant = locked.game, locked.occupant_of(user)
        if game.status == Game.Status.FINISHED:
            raise Refused("The game is over.")
        if last_day < first_day:
            raise Refused("The last day is before the first.")
        if not (locked.now - DAY).date() <= first_day <= last_day <= (locked.now + FURTHEST).date():
            raise Refused("An absence must fall within the coming year.")
        starts_at, ends_at = (datetime.combine(day, time(), user.zone) for day in (first_day, last_day + DAY))
        if starts_at < locked.now + NOTICE:
            raise Refused(
                f"An absence needs 48 hours’ notice. For anything sooner, ask the {game.authority}."
            )
        booked = list(occupant.absences.all())
        for other in booked:
            if (other.starts_at, other.ends_at) == (starts_at, ends_at):
                return other  # A double click.
        if any(other.starts_at < ends_at and starts_at < other.ends_at for other in booked):
            raise Refused("You have already booked some of those days.")
        days, left = (last_day - first_day).days + 1, game.absence_days - sum(other.days for other in booked)
        if days > left:
            raise Refused(
                f"That is {days} days, and you have {left} left of the {game.absence_days} allowed."
            )
        absence = Absence.objects.create(
            game=game, occupant=occupant, starts_at=starts_at, ends_at=ends_at, days=days
        )
        turn = game.turn
        if (
            turn
            and turn.deadline
            and turn.actor_of(locked.seat_of(user).name)
            and starts_at <= turn.deadline < ends_at
        ):
            set_deadline(locked, turn.deadline)
            notify.deadline_moved(locked, "A player has booked an absence.")
    return absence


def cancel_absence(game_id: int, user: User, absence_id: int) -> None:
    """A deadline that has moved stays moved, since others have planned by it, and then the days are spent."""
    with lock(game_id) as locked:
        absence = locked.occupant_of(user).absences.filter(pk=absence_id).first()
        if absence is None:
            return  # A double click.
        if absence.starts_at <= locked.now:
            raise Refused("Only an absence that has not begun can be cancelled.")
        if locked.game.turn and absence.moved_turn == locked.turn.number:
            raise Refused("The present deadline already allows for that absence, so it cannot be cancelled.")
        absence.delete()
