"""What the order page reads of one seat: its orders, held press and messages, beside the published game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.http import Http404, HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from games.boards import Board, FiledOrder, OrderFormContext, board_for
from games.core import published
from games.core.errors import Forbidden
from games.core.locking import is_out_in
from games.core.page_cache import cached
from games.core.permissions import may_read
from games.core.private import HeldPress, held_press, private_order
from games.core.published import PublicGame, Report
from games.core.responses import number_in
from games.core.shortcuts import invitation_of, person_of
from games.engine.errors import OrderError
from games.engine.protocol import Rules
from games.models import Game, Guest, Occupant, Order, Person, Seat, Turn, TurnRef
from games.orders.queries import plan_of, read_plan, texts_of

RECEIPT_LENGTH = 14


@dataclass
class SeatContext:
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

    @cached_property
    def board(self) -> Board:
        return board_for(self.row.info)

    @property
    def is_out(self) -> bool:
        return is_out_in(self.row.standings, self.seat.name)

    @property
    def computers_to_play(self) -> bool:
        """Whether a practice game is going on without the visitor."""
        return self.row.is_practice and bool(self.row.turn) and self.seat.duty != Seat.Duty.AWAITED

    @cached_property
    def form_context(self) -> OrderFormContext:
        """Only a game that has started has one."""
        row, turn, rules = self.row, self.row.turn, self.row.rules()
        state = rules.restore(row.position)
        game, latest = cached(f"latest:{row.cache_key}", lambda: _game_and_latest_reports(row))
        names = {seat.name for seat in self.seats}
        theirs = [place for place, report in enumerate(latest) if names & set(report.to_play.values())]
        actor = turn.actor_of(self.seat.name) if turn and not self.computers_to_play else None
        return OrderFormContext(
            game=game,
            rules=rules.in_turn,
            state=state,
            player=self.seat.name,
            actor=None if row.awaits_ruling else actor,
            ref=self._ref(rules.turns_ahead(state)),
            plan=self._plan(rules, state, turn, actor) if turn and actor else {},
            recent=latest[max(theirs, default=0) :],
            draft=self.draft,
        )

    @cached_property
    def orders(self) -> list[Order]:
        """For the last turn played and later ones, and any whose receipt the page was asked for."""
        wanted, asked = Q(turn_number__gte=self.row.turns_played), self.draft.get("receipt", "")
        if len(asked) == RECEIPT_LENGTH and asked.isprintable():
            wanted |= Q(receipt=asked)
        return list(self.occupant.orders.filter(wanted))

    def held_press(self) -> list[HeldPress]:
        return [held_press(row) for row in self.occupant.press.held()]

    def _ref(self, turns_ahead: int) -> TurnRef | None:
        turn, asked = self.row.turn, number_in(self.draft, "turn")
        if turn and asked and not self.row.is_practice and 0 < asked - turn.number <= turns_ahead:
            return TurnRef(asked)
        return turn.ref if turn else None

    def _plan(self, rules: Rules[Any], state: Any, turn: Turn, actor: str) -> dict[int, FiledOrder]:
        plan = plan_of(self.seat, turn, self.orders)
        return {
            number: FiledOrder(private_order(plan[number]), plan[number].text, reading)
            if isinstance(reading, OrderError)
            else FiledOrder(private_order(plan[number]), reading, None)
            for number, reading in read_plan(rules, state, turn, actor, texts_of(plan)).items()
        }


def seat_context_for(request: HttpRequest, game_id: int, draft: QueryDict) -> SeatContext:
    """Raises Forbidden if the reader has no seat in the game."""
    row = get_object_or_404(Game.objects.select_related("turn"), pk=game_id)
    if person := person_of(request, row):
        theirs = (
            Q(occupant__guest_key=person.key) if isinstance(person, Guest) else Q(occupant__user=person.pk)
        )
        if seats := list(row.seats.filter(theirs).select_related("occupant")):
            if row.turn and row.turn.hint and not draft:
                draft = QueryDict(urlencode({"order": row.turn.hint, "hinted": "yes"}))
            return SeatContext(row, person, seats, draft)
    is_signed_out = request.method == "POST" and person is None and not row.is_practice
    if row.is_practice or not (is_signed_out or may_read(person, row, invitation_of(request))):
        raise Http404
    raise Forbidden("You have no seat in this game.")


def _game_and_latest_reports(row: Game) -> tuple[PublicGame, list[Report]]:
    """The reports go back a whole round, oldest first."""
    played = row.turns.published().filter(number__range=(1, row.turns_played)).order_by("-number")
    turns = list(played[: 1 if row.info.simultaneous else row.size + 2])
    return published.game(row), published.reports(row, turns[::-1], press=())
