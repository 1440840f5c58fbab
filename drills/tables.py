"""Who sits at each table, and opening its next game. This goes straight to the database."""

import random
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.test import Client as Browser

from drills.client import Person
from drills.outside import Outside
from games.chat import actions as chat
from games.clubs import actions as clubs
from games.hosting import actions as hosting
from games.lobby import actions as lobby
from games.models import Club, Game, Seat
from games.proposals import actions as proposals
from nomicweb.notices import push
from nomicweb.notices.models import ChatHook
from nomicweb.players.models import Token, User
from tests.support import cast

ROUNDS = 6


class Style(NamedTuple):
    kind: str
    size: int
    run_by: str
    """A "GM", its "players" by ballot, or its players in a "club"."""
    pace: str = ""
    by_mail: bool = False
    """Whether Bob plays by mail."""
    computer: bool = False


STYLES = (
    Style("cottaging", 6, "club", by_mail=True),
    Style("mornington", 3, "club", "round"),
    Style("anti-mc", 3, "GM", by_mail=True),
    Style("czech", 2, "players"),
    Style("flag", 4, "GM"),
    Style("ostrich", 3, "GM"),
    Style("cottaging", 8, "GM", computer=True),
    Style("cottaging", 6, "players"),
    Style("mornington", 3, "club"),
    Style("anti-mc", 4, "GM", "round", by_mail=True),
    Style("cottaging", 12, "GM", by_mail=True),
)
"""The first six have every game."""


class OpenedGame(NamedTuple):
    id: int
    is_early: bool
    is_simultaneous: bool
    occupants: dict[str, int]


@dataclass
class Table:
    number: int
    style: Style
    people: dict[str, Person]
    club: Club | None
    game: OpenedGame | None = None


def seat_table(number: int, outside: Outside) -> Table:
    """Ann has a phone that takes pushes, Cy orders on the page, and so does Ed."""
    style, people = STYLES[number % len(STYLES)], {}
    for name in cast.NAMES[: style.size - style.computer]:
        way = "mail" if name == "Bob" and style.by_mail else "page" if name in ("Cy", "Ed") else "API"
        # Turns this short make a live game, in which only a postal player is mailed everything.
        address = f"{name.lower()}{number}@example.com" if way == "mail" else ""
        user = cast.account(f"{name}{number}", email="", postal_address=address)
        browser = Browser()
        browser.force_login(user)
        session = browser.cookies[settings.SESSION_COOKIE_NAME].value
        people[name] = Person(name, user.pk, way, Token.issue(user, "drill"), session, address)
        outside.readers[address] = user.pk
        if name == "Ann" and number % 3 == 0:
            push.subscribe(user, **outside.new_phone(user.pk).subscription)
    return Table(number, style, people, _found_club(number, people) if style.run_by == "club" else None)


def _found_club(number: int, people: dict[str, Person]) -> Club:
    founder, *others = _accounts(people).values()
    club = clubs.found_club(founder, f"Club {number}")
    shortest = proposals.Draft([cast.setting("voting_time", "5 minutes")])
    proposals.vote(club.pk, founder, proposals.propose(club.pk, founder, shortest).number, "for")
    for user in others:
        clubs.join(club.pk, user, club.invitation)
    return club


@transaction.atomic
def open_game(table: Table, turn_seconds: tuple[int, int], outside: Outside) -> OpenedGame:
    """Every other table has a chat channel. A quarter of the GMs' games resolve early."""
    style, users = table.style, _accounts(table.people)
    options = {} if style.kind == "cottaging" else {"rounds": ROUNDS, "pace": style.pace or "move"}
    draft = Game(kind=style.kind, size=style.size, title=f"Table {table.number}", options=options)
    draft.private_letters, draft.club, draft.computer_strength = True, table.club, "easy"
    if style.run_by == "GM":
        draft.early_resolution, manager = random.random() < 0.25, cast.gm()
        lobby.fill_in_draft(draft, in_teams=False)
        game = lobby.open_game(manager, draft)
    else:
        manager = users.pop("Ann")
        game = hosting.host_game(manager, draft, "Ann")
    # No form offers turns as short as these.
    Game.objects.filter(pk=game.pk).update(turn_length=timedelta(seconds=random.randint(*turn_seconds)))
    if table.number % 2 == 0:
        chat.add_hook(game.pk, manager, ChatHook(service="ntfy", address=outside.channel(game.pk)))
    if style.computer:
        lobby.seat_player(game.pk, manager, cast.NAMES[style.size - 1], computer=True)
    for name, user in users.items():
        lobby.join(game.pk, user, name, invitation=game.invitation)
    occupants = dict(Seat.objects.filter(game=game).values_list("name", "occupant"))
    return OpenedGame(game.pk, game.resolves_early, game.info.simultaneous, occupants)


def _accounts(people: dict[str, Person]) -> dict[str, User]:
    users = User.objects.in_bulk([person.user_id for person in people.values()])
    return {name: users[person.user_id] for name, person in people.items()}
