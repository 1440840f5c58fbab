"""Changing a game's title, its schedule and its GMs after it has opened."""

from datetime import timedelta

from games.actions import tell, texts
from games.actions.locking import lock_as_gm
from games.actions.opening import LONGEST_TURN, TITLE_LIMIT
from games.actions.refusals import Refused
from games.models import Game
from games.schedule import Schedule
from nomicweb.players.models import User


def retitle(game_id: int, gm: User, title: str) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        old, new = held.game.title, texts.line(title, "title", TITLE_LIMIT)
        if new == old:
            return  # A double click.
        held.game.title = new
        held.log(f"Changed the title from “{old}” to “{new}”.")
        tell.everyone(held, tell.Kind.MESSAGE, "a new title", f"The GM has changed the title from “{old}”.")


def reschedule(game_id: int, gm: User, schedule: Schedule) -> None:
    """Set the schedule of the turns to come. The open turn keeps the deadline that its players were told."""
    with lock_as_gm(game_id, gm) as held:
        game = held.game
        if game.status == Game.Status.FINISHED:
            raise Refused("The game is over.")
        if not timedelta(seconds=1) <= schedule.length <= LONGEST_TURN:
            raise Refused(f"A turn must last between a second and {LONGEST_TURN.days} days.")
        if schedule == game.schedule:
            return  # A double click.
        game.turn_length, game.time_zone = schedule.length, schedule.zone.key
        game.weekday, game.clock_time = schedule.weekly or (None, None)
        game.skip_weekends = schedule.skip_weekends
        since = f", from turn {game.turn.number + 1}" if game.turn else ""
        terms = schedule.describe() + ("" if schedule.weekly else f" ({schedule.zone})") + since
        held.log(f"Changed the deadlines to {terms}.")
        tell.everyone(
            held,
            tell.Kind.DEADLINE_MOVED,
            "new deadlines",
            lambda user: f"The GM has changed the deadlines to {terms}. {tell.due(held, user)}".rstrip(),
        )


def step_down(game_id: int, gm: User) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        others = [other for other in held.gms if other != gm]
        if gm not in held.gms:
            raise Refused("You are not named as a GM of this game.")
        if not others:
            raise Refused("You are this game’s only GM. First appoint a co-GM.")
        held.game.gms.remove(gm)
        held.log("Stepped down as GM.")
        tell.users(held, others, tell.Kind.GM, "a GM has stepped down", f"{gm.username} has stepped down.")
