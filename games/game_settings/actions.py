"""Changing a game's title, its schedule and its GMs after it has opened."""

from collections.abc import Mapping
from datetime import timedelta

from django.urls import reverse

from games.core import notify, permissions, validation
from games.core.errors import Refused
from games.core.locking import lock_as_gm
from games.lobby.actions import LONGEST_TURN, TITLE_LIMIT
from games.models import Game
from games.schedule import Schedule
from nomicweb.players.models import User, accounts_named


def retitle(game_id: int, gm: User, title: str) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        old, new = locked.game.title, validation.line(title, "title", TITLE_LIMIT)
        if new == old:
            return  # A double click.
        locked.game.title = new
        locked.log(f"Changed the title from “{old}” to “{new}”.")
        notify.everyone(
            locked, notify.Kind.MESSAGE, "a new title", f"The GM has changed the title from “{old}”."
        )


def rewrite(game_id: int, gm: User, texts: Mapping[str, str]) -> None:
    """Replace the options that are words for the players, such as a hand-run game's rules."""
    with lock_as_gm(game_id, gm) as locked:
        game = locked.game
        if game.status == Game.Status.FINISHED:
            raise Refused("The game is over.")
        if not any(option.is_text for option in game.info.options):
            raise Refused("This game’s rules are not the GM’s to write.")
        options = game.options | {
            option.key: validation.paragraphs(texts[option.key], "text", option.most)
            for option in game.info.options
            if option.is_text
        }
        if options == game.options:
            return  # A double click.
        game.options = options
        locked.log("Rewrote the rules.")
        path = reverse("games:own_rules", args=[game.pk])
        notify.everyone(locked, notify.Kind.MESSAGE, "new rules", "The GM has rewritten the rules.", path)


def reschedule(game_id: int, gm: User, schedule: Schedule) -> None:
    """Set the schedule of the turns to come. The open turn keeps the deadline that its players were told."""
    with lock_as_gm(game_id, gm) as locked:
        game = locked.game
        if game.status == Game.Status.FINISHED:
            raise Refused("The game is over.")
        if not timedelta(seconds=1) <= schedule.length <= LONGEST_TURN:
            raise Refused(f"A turn must last between a second and {LONGEST_TURN.days} days.")
        if schedule == game.schedule:
            return  # A double click.
        game.turn_length, game.time_zone = schedule.length, schedule.zone.key
        game.weekday, game.clock_time = schedule.weekly or (None, None)
        game.skip_weekends, game.follows_calendar = schedule.skip_weekends, bool(schedule.issues)
        since = f", from turn {game.turn.number + 1}" if game.turn else ""
        terms = (
            schedule.describe()
            + ("" if schedule.weekly or schedule.issues else f" ({schedule.zone})")
            + since
        )
        locked.log(f"Changed the deadlines to {terms}.")
        notify.everyone(
            locked,
            notify.Kind.DEADLINE_MOVED,
            "new deadlines",
            lambda user: (
                f"The GM has changed the deadlines to {terms}. "
                f"{notify.deadline_sentence(locked, user)}".rstrip()
            ),
        )


def step_down(game_id: int, gm: User) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        others = [other for other in locked.gms if other != gm]
        if gm not in locked.gms:
            raise Refused("You are not named as a GM of this game.")
        if not others:
            raise Refused("You are this game’s only GM. First appoint a co-GM.")
        locked.game.gms.remove(gm)
        locked.log("Stepped down as GM.")
        notify.users(
            locked, others, notify.Kind.GM, "a GM has stepped down", f"{gm.username} has stepped down."
        )


def appoint_co_gm(game_id: int, gm: User, username: str) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        name = validation.line(username, "user name", 150)
        other = permissions.site_gms().filter(pk__in=accounts_named(name)).first()
        if other is None:
            raise Refused(f"The site has no GM called “{name}”. Its owner can make someone a GM.")
        if locked.game.gms.contains(other):
            raise Refused(f"{other.username} is already a GM of this game.")
        locked.game.gms.add(other)
        locked.log(f"Appointed {other.username} as co-GM.")
        notify.users(
            locked, [other], notify.Kind.GM, "you are co-GM", f"{gm.username} has appointed you co-GM."
        )
