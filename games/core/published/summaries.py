"""A game and its seats, as anyone may see them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.urls import reverse
from msgspec import Struct

from games.engine.house import Amendable, House
from games.engine.info import Info
from games.engine.protocol import Position, Rules, Standings
from games.engine.registry import GAMES, amendable, info_at, open_table
from games.models import Game, Occupant, Seat, TurnRef
from games.models.amendments import HouseChange, options_in
from games.models.game import GameQuerySet
from network.graph import Graph, bundled
from network.models import graph_for
from network.queries import PublishedNetwork, network_by_id
from nomicweb.players.models import User


class PublicSeat(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    team: str
    kind: str
    """One of "player", "postal", "computer" or "empty". A computer must always be shown as one."""
    person: str | None
    """The user name behind the pseudonym, if the game shows it."""
    on_offer: bool


class PublicGame(Struct, frozen=True, kw_only=True):
    id: int
    title: str
    kind: str
    status: str
    edition: int
    cache_key: str
    size: int
    team_sizes: dict[str, int]
    options: dict[str, Any]
    """As at the gamestart."""
    house_changes: tuple[HouseChange, ...]
    network_id: int | None
    rules_version: int | None
    players: tuple[str, ...]
    """In the order of play, as at the gamestart."""
    schedule: str
    resolves_early: bool
    absence_days: int
    anonymous_press: bool
    identities: str
    by_invitation: bool
    is_unlisted: bool
    run_by_players: bool
    authority: str
    """Who decides, to follow "the"."""
    is_live: bool
    private_letters: bool
    table_talk: bool
    is_demo: bool
    is_practice: bool
    gms: tuple[str, ...]
    seats: tuple[PublicSeat, ...]
    turns_played: int
    turn: TurnRef | None
    """The open turn, to which `round`, `to_play`, `deadline` and `set_aside` belong."""
    round: int | None
    to_play: dict[str, str]
    deadline: datetime | None
    deadline_set_at: datetime | None
    set_aside: bool
    awaits_ruling: bool
    position: Position
    standings: Standings | None
    winners: tuple[str, ...]
    outcome: str
    seed_hash: str
    created_at: datetime
    updated_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    expires_at: datetime | None

    @property
    def info(self) -> Info:
        return info_at(self.kind, self.options, self.graph)

    @property
    def is_installed(self) -> bool:
        return self.kind in GAMES

    @property
    def graph(self) -> Graph | None:
        return graph_for(self.network_id) if self.network_id else None

    def rules(self, turn: int | None = None) -> Rules[Any]:
        """The game's own rules at its table, now or in that turn. It must have started, and be installed."""
        return open_table(
            self.kind, self.players, self.options_in(turn), self.rules_version, self.graph
        ).in_turn

    def rules_at(self, position: Position, turn: int | None) -> Rules[Any]:
        """The rules to show a position by: today's if it is today's, or else those of its turn."""
        return self.rules(None if position == self.position else turn)

    def options_in(self, turn: int | None = None) -> dict[str, Any]:
        return options_in(self.options, self.house_changes, turn)

    def house_in(self, turn: int | None = None) -> House:
        house: House = self.options_in(turn).get("house", {})
        return house

    @property
    def house(self) -> House:
        return self.house_in()

    def amendable(self) -> Amendable:
        return amendable(self.kind, self.rules_version, self.graph, self.options)

    @property
    def has_house_rules(self) -> bool:
        """Whether it has had any, or is to."""
        return bool(self.options.get("house") or self.house_changes)

    @property
    def texts(self) -> list[tuple[str, str]]:
        """The label and Markdown of each option that the GM wrote in words."""
        return [(each.label, self.options.get(each.key, "")) for each in self.info.options if each.is_text]

    @property
    def has_own_rules(self) -> bool:
        """Whether the page of its kind's rules would mislead its players."""
        return bool(self.texts or self.has_house_rules or (self.graph and self.graph is not bundled()))

    @property
    def rules_url(self) -> str:
        if self.has_own_rules:
            return reverse("games:own_rules", args=[self.id])
        return reverse("games:rules", args=[self.kind])

    @property
    def network(self) -> PublishedNetwork | None:
        """It costs a query."""
        return network_by_id(self.network_id) if self.network_id else None

    @property
    def computers(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.kind == "computer")


def listed() -> GameQuerySet:
    """Every game that is not private, ready to be filtered and given to `games`."""
    return Game.objects.listed().select_related("turn")


def game(row: Game) -> PublicGame:
    return games([row])[0]


def games(rows: Iterable[Game]) -> list[PublicGame]:
    """Two queries, however many games there are, if their turns were selected with them."""
    rows = list(rows)
    seats = Prefetch("seats", Seat.objects.select_related("occupant__user"))
    prefetch_related_objects(rows, "turn", seats, "gms")
    return [_game(row) for row in rows]


def seats_on_show(user: User) -> QuerySet[Occupant]:
    """The spells in a seat that may be connected with this person, on a profile or in its figures."""
    at_end = Q(game__identities=Game.Identities.AT_END, game__status=Game.Status.FINISHED)
    shown = Q(game__identities=Game.Identities.ALWAYS) | at_end
    return Occupant.objects.filter(shown, user=user, game__is_practice=False, game__is_unlisted=False)


def _game(row: Game) -> PublicGame:
    turn = row.turn
    places = {name: place for place, name in enumerate(row.players)}
    seats = sorted(row.seats.all(), key=lambda seat: places.get(seat.name, len(places)))
    return PublicGame(
        id=row.pk,
        title=row.title,
        kind=row.kind,
        status=row.status,
        edition=row.edition,
        cache_key=row.cache_key,
        size=row.size,
        team_sizes=row.team_sizes,
        options=row.options,
        house_changes=tuple(row.house_changes),
        network_id=row.network_id,
        rules_version=row.rules_version,
        players=tuple(row.players),
        schedule=row.schedule.describe(),
        resolves_early=row.resolves_early,
        absence_days=row.absence_days,
        anonymous_press=row.anonymous_press,
        identities=row.identities,
        by_invitation=bool(row.invitation),
        is_unlisted=row.is_unlisted,
        run_by_players=row.run_by_players,
        authority=row.authority,
        is_live=row.is_live,
        private_letters=row.private_letters,
        table_talk=row.table_talk,
        is_demo=row.is_demo,
        is_practice=row.is_practice,
        gms=tuple(sorted(gm.username for gm in row.gms.all())),
        seats=tuple(_seat(row, seat) for seat in seats),
        turns_played=row.turns_played,
        turn=turn.ref if turn else None,
        round=turn.round if turn else None,
        to_play=row.in_order_of_play(turn.to_play) if turn else {},
        deadline=turn.deadline if turn else None,
        deadline_set_at=turn.updated_at if turn else None,
        set_aside=bool(turn and (turn.failures or not row.is_installed)),
        awaits_ruling=row.awaits_ruling,
        position=row.position,
        standings=msgspec.convert(row.standings, Standings | None),
        winners=tuple(row.winners),
        outcome=row.outcome,
        seed_hash=row.seed_hash,
        created_at=row.created_at,
        updated_at=row.updated_at,
        started_at=row.started_at,
        finished_at=row.finished_at,
        expires_at=row.expires_at,
    )


def _seat(row: Game, seat: Seat) -> PublicSeat:
    kind, user = seat.occupant.kind if seat.occupant else "empty", seat.user
    return PublicSeat(
        id=seat.pk,
        name=seat.name,
        team=seat.team,
        kind="player" if kind in (Occupant.Kind.ACCOUNT, Occupant.Kind.GUEST) else kind,
        person=user.username
        if user and user.is_active and not user.is_guest and row.shows_identities
        else None,
        on_offer=seat.on_offer,
    )
