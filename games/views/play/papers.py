"""Reading what belongs to one seat: its orders, held press and messages, beside the published game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games import boards, published
from games.actions.refusals import Forbidden
from games.boards.default import orders as default_board
from games.boards.sitting import Filed, Sitting
from games.engine.errors import OrderError
from games.engine.protocol import Rules
from games.models import Game, Message, Occupant, Order, Person, Seat, TurnRef
from games.published import Report
from games.views import access
from games.views.play.answers import number_in

MOST_MESSAGES = 200
RECEIPT_LENGTH = 14


@dataclass
class Papers:
    row: Game
    person: Person
    seats: list[Seat]
    """Those that the person holds: one, except in a sandbox."""
    draft: QueryDict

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
    def sitting(self) -> Sitting:
        """Only a game that has started has one."""
        rules, turn = self.row.rules(), self.row.turn
        state = rules.restore(self.row.position)
        actor = turn.actor_of(self.seat.name) if turn and not self.computers_to_play else None
        return Sitting(
            row=self.row,
            game=published.game(self.row),
            rules=rules,
            state=state,
            player=self.seat.name,
            actor=actor,
            ref=self._ref(rules.turns_ahead(state)),
            plan=self._plan(rules, state, actor) if actor else {},
            recent=self._recent(),
            draft=self.draft,
        )

    @cached_property
    def orders(self) -> list[Order]:
        """For the last turn played and later ones, and any whose receipt the page was asked for."""
        wanted = Q(turn_number__gte=self.row.turns_played)
        receipt = self.draft.get("receipt", "")
        if len(receipt) == RECEIPT_LENGTH and receipt.isprintable():
            wanted |= Q(receipt=receipt)
        return list(Order.objects.filter(wanted, game=self.row, occupant=self.occupant))

    def messages(self) -> list[Message]:
        """Oldest first. Of the team's, only those written since this occupant sat down."""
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
            if order.actor == actor
            and (order.turn_number > turn.number or (order.turn_number, order.revision) == turn.ref)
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

    def _recent(self) -> list[Report]:
        row, names = self.row, {seat.name for seat in self.seats}
        played = row.turns.published().filter(number__range=(1, row.turns_played)).order_by("-number")
        since = []
        for turn in played[: 1 if row.info.simultaneous else row.size + 2]:
            since.append(turn)
            if names & set(turn.to_play.values()):
                break
        return published.reports(row, reversed(since), press=())


def board_hook(row: Game, name: str) -> Any:
    """The board's function of that name, else the default's, else None."""
    return getattr(boards.find(row.info, "orders"), name, getattr(default_board, name, None))


def sit(request: HttpRequest, game_id: int, draft: QueryDict) -> Papers:
    """The reader's papers at a game. Raises Forbidden if they have no seat there."""
    row = get_object_or_404(Game.objects.select_related("turn"), pk=game_id)
    every_seat = Seat.objects.select_related("occupant__user", "occupant__standing_orders")
    prefetch_related_objects([row], Prefetch("seats", every_seat))
    person = access.person_of(request, row)
    seats = [seat for seat in row.seats.all() if person and seat.is_held_by(person)]
    if person is None or not seats:
        if row.is_practice:
            raise Http404
        raise Forbidden("You have no seat in this game.")
    return Papers(row, person, seats, draft)
