"""What the order page reads of one seat: its orders, held press and messages."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, cast

from django.core.cache import caches
from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from games import boards
from games.boards.default import orders as default_board
from games.boards.order_form import Filed, OrderFormContext
from games.core import published
from games.core.errors import Forbidden
from games.core.published import PublicGame, Report
from games.core.responses import number_in
from games.core.shortcuts import person_of
from games.engine.errors import OrderError
from games.engine.protocol import Rules
from games.models import (
    Game,
    Guest,
    Message,
    Occupant,
    Order,
    Person,
    Press,
    Seat,
    StandingOrders,
    TurnRef,
    by_hand,
)
from nomicweb.players.models import User

MOST_MESSAGES = 200
RECEIPT_LENGTH = 14


@dataclass
class SeatContext:
    row: Game
    person: Person
    seats: list[Seat]
    """Those that the person holds: one, except in a sandbox."""
    draft: QueryDict
    glance: by_hand.Glance | None

    @cached_property
    def seat(self) -> Seat:
        return next((seat for seat in self.seats if seat.duty != Seat.Duty.NONE), self.seats[0])

    @property
    def occupant(self) -> Occupant:
        assert self.seat.occupant is not None
        return self.seat.occupant

    @property
    def computers_to_play(self) -> bool:
        """Whether a practice game is going on without the visitor."""
        return self.row.is_practice and bool(self.row.turn) and self.seat.duty != Seat.Duty.AWAITED

    @cached_property
    def form_context(self) -> OrderFormContext:
        """Only a game that has started has one."""
        turn, names = self.row.turn, frozenset(seat.name for seat in self.seats)
        rules, state, game, recent = public_part(self.row, self.row.stamp, names)
        actor = turn.actor_of(self.seat.name) if turn and not self.computers_to_play else None
        return OrderFormContext(
            row=self.row,
            game=game,
            rules=rules,
            state=state,
            player=self.seat.name,
            actor=actor,
            ref=self._ref(rules.turns_ahead(state)),
            plan=self._plan(rules, state, actor) if actor else {},
            recent=recent,
            draft=self.draft,
        )

    @cached_property
    def orders(self) -> list[Order]:
        """For the last turn played and later ones, and any whose receipt the page was asked for."""
        asked = self.draft.get("receipt", "")
        receipt = asked if len(asked) == RECEIPT_LENGTH and asked.isprintable() else ""
        return by_hand.orders_since(self.row.pk, self.occupant.pk, self.row.turns_played, receipt)

    def standing_orders(self) -> StandingOrders | None:
        if self.glance and not self.glance.has_standing_orders:
            return None
        return StandingOrders.objects.filter(occupant=self.occupant).first()

    def held_press(self) -> list[Press]:
        if self.glance and not self.glance.has_held_press:
            return []
        return list(self.row.press.held().filter(occupant=self.occupant))

    def messages(self) -> list[Message]:
        """Oldest first. Of the team's, only those written since this occupant sat down."""
        if self.glance and not self.glance.may_have_messages:
            return []
        theirs = Q(occupant=self.occupant)
        if self.seat.team:
            theirs |= Q(
                channel=Message.Channel.TEAM,
                occupant__seat__team=self.seat.team,
                created_at__gte=self.occupant.joined_at,
            )
        found = self.row.messages.filter(theirs).select_related("occupant__seat").order_by("-id")
        return list(found[:MOST_MESSAGES])[::-1]

    def hook(self, name: str) -> Any:
        return board_hook(self.row, name)

    def _ref(self, turns_ahead: int) -> TurnRef | None:
        turn, asked = self.row.turn, number_in(self.draft, "turn")
        if turn and asked and not self.row.is_practice and 0 < asked - turn.number <= turns_ahead:
            return TurnRef(asked)
        return turn.ref if turn else None

    def _plan(self, rules: Rules[Any], state: Any, actor: str) -> dict[int, Filed]:
        turn = self.row.turn
        assert turn is not None
        latest = {
            order.turn_number: order
            for order in self.orders
            if order.actor == actor and order.turn_number >= turn.number and not order.void
        }
        numbers = range(turn.number, turn.number + rules.turns_ahead(state) + 1)
        readings = rules.review(state, actor, [latest[n].text if n in latest else None for n in numbers])
        return {
            number: Filed(latest[number], latest[number].text, reading)
            if isinstance(reading, OrderError)
            else Filed(latest[number], reading, None)
            for number, reading in zip(numbers, readings, strict=True)
            if reading is not None
        }


def board_hook(row: Game, name: str) -> Any:
    """The board's function of that name, else the default's, else None."""
    return getattr(boards.find(row.info, "orders"), name, getattr(default_board, name, None))


def seat_context_for(request: HttpRequest, game_id: int, draft: QueryDict) -> SeatContext:
    """The reader's papers at a game. Raises Forbidden if they have no seat there."""
    glance = by_hand.glance(game_id, request.user.pk)
    row = _game(game_id, glance)
    person = person_of(request, row)
    seats = _seats(row, person, glance) if person else []
    if person is None or not seats:
        if row.is_practice:
            raise Http404
        raise Forbidden("You have no seat in this game.")
    return SeatContext(row, person, seats, draft, glance)


# Not Django's cache, which would unpickle it all for every page. Requests share it, so none may change it.
@lru_cache(maxsize=128)
def public_part(
    row: Game, _stamp: str, names: frozenset[str]
) -> tuple[Rules[Any], Any, PublicGame, list[Report]]:
    """The rules, the state, the game, and the reports since one of those seats last played.

    User names are left out, since they change without a new edition.
    """
    rules, row = row.rules(), copy(row)
    prefetch_related_objects([row], Prefetch("gms", User.objects.none()))
    game = published.game(row)
    seats = tuple(replace(seat, person=None) for seat in game.seats)
    return rules, rules.restore(row.position), replace(game, seats=seats), _recent(row, names)


def _game(game_id: int, glance: by_hand.Glance | None) -> Game:
    """Its row changes only with its edition."""

    def read() -> Game:
        return get_object_or_404(Game.objects.select_related("turn", "network"), pk=game_id)

    if glance is None:
        return read()
    return cast(Game, caches["template_fragments"].get_or_set(f"game:{glance.edition}", read))


def _seats(row: Game, person: Person, glance: by_hand.Glance | None) -> list[Seat]:
    """Who sits where, and their duty, come afresh from the glance. The rest changes only with the edition."""
    if glance is None:
        return _seats_held(row, person)
    if glance.occupant_id is None:
        return []
    key = f"seats:{glance.edition}:{glance.occupant_id}"
    seats = cast(list[Seat], caches["template_fragments"].get_or_set(key, lambda: _seats_held(row, person)))
    for seat in seats:
        seat.duty = glance.duty
    return seats


def _seats_held(row: Game, person: Person) -> list[Seat]:
    theirs = Q(occupant__guest_key=person.key) if isinstance(person, Guest) else Q(occupant__user=person.pk)
    seats = Seat.objects.filter(theirs, game=row.pk).select_related("occupant")
    return [seat for seat in seats if seat.is_held_by(person)]


def _recent(row: Game, names: frozenset[str]) -> list[Report]:
    played = row.turns.published().filter(number__range=(1, row.turns_played)).order_by("-number")
    since = []
    for turn in played[: 1 if row.info.simultaneous else row.size + 2]:
        since.append(turn)
        if names & set(turn.to_play.values()):
            break
    return published.reports(row, reversed(since), press=())
