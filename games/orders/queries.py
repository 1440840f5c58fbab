"""Which order counts, and orders as their own writer may see them. Give those to nobody else."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, Literal

from django.db.models import Exists, F, OuterRef, QuerySet
from msgspec import Struct

from games.engine.errors import OrderError
from games.engine.protocol import Rules
from games.models import Order, Seat, Turn
from nomicweb.players.models import User

Fate = Literal["on file", "played", "replaced", "not played"]
Plan = dict[int, Order]
"""The order that counts for each turn to come, by its number."""


class OwnOrder(Struct, frozen=True, kw_only=True):
    receipt: str
    game_id: int
    game: str
    actor: str
    turn: int
    revision: int
    text: str
    ready: bool
    source: str
    sent_at: datetime
    fate: Fate

    @property
    def how_sent(self) -> str:
        return str(Order.Source(self.source).label)


def plan_of(seat: Seat, turn: Turn, orders: Iterable[Order]) -> Plan:
    """The orders that count for a seat, from among those given, which are oldest first.

    For the open turn and each later one, that is the last which its present occupant sent, unless a
    take-back voided it or the seat now orders for another actor.
    """
    actor = turn.actor_of(seat.name)
    return {
        order.turn_number: order
        for order in orders
        if order.occupant_id == seat.occupant_id
        and not order.void
        and (order.turn_number > turn.number or (order.turn_number == turn.number and order.actor == actor))
    }


def plans_in_any_game(seats: Collection[Seat]) -> dict[int, Plan]:
    """By seat id, in one query, for seats that were selected with their games' open turns."""
    unplayed = Order.objects.filter(turn_number__gt=F("game__turns_played"))
    orders = list(unplayed.filter(occupant__in=[seat.occupant_id for seat in seats]))
    return {seat.pk: plan_of(seat, seat.game.turn, orders) for seat in seats if seat.game.turn}


def read_plan(
    rules: Rules[Any], state: Any, turn: Turn, actor: str, texts: Mapping[int, str]
) -> dict[int, str | OrderError]:
    """The engine's reading of the order for each turn, as if those before it had been played."""
    last = min(max(texts, default=turn.number), turn.number + rules.turns_ahead(state))
    readings = rules.review(state, actor, [texts.get(number) for number in range(turn.number, last + 1)])
    return {number: reading for number, reading in enumerate(readings, turn.number) if reading is not None}


def read_order(rules: Rules[Any], state: Any, actor: str, text: str, ahead: int = 0) -> str | OrderError:
    """The engine's reading of a newly written order, as it would be filed, allowing for no other order."""
    text, refusal = rules.for_filing(state, actor, text, ahead)
    reading = refusal or rules.review(state, actor, [*[None] * ahead, text])[-1]
    assert reading is not None
    return reading


def texts_of(plan: Plan) -> dict[int, str]:
    return {number: order.text for number, order in plan.items()}


def seats_to_play(user: User) -> QuerySet[Seat]:
    """Their seats that have an order to write in the open turn, soonest deadline first."""
    seats = Seat.objects.filter(occupant__user=user, game__turn__isnull=False).exclude(duty=Seat.Duty.NONE)
    return seats.select_related("game__turn").order_by("game__is_practice", "game__turn__deadline", "id")


def illegal_orders(seats: Iterable[Seat]) -> dict[int, OrderError]:
    """By seat id, why its order on file for the open turn would be amended and fined. One query at most."""
    sent = [
        seat for seat in seats if seat.duty in (Seat.Duty.SENT, Seat.Duty.READY) and seat.game.is_installed
    ]
    plans, faults = plans_in_any_game(sent), {}
    for seat in sent:
        if (turn := seat.game.turn) and (order := plans[seat.pk].get(turn.number)):
            rules = seat.game.rules()
            (reading,) = rules.review(rules.restore(seat.game.position), order.actor, [order.text])
            if isinstance(reading, OrderError):
                faults[seat.pk] = reading
    return faults


def order_rows(user: User) -> QuerySet[Order]:
    """Newest first, ready to be sliced and given to `own_orders`."""
    later = Order.objects.filter(
        game=OuterRef("game"),
        turn_number=OuterRef("turn_number"),
        occupant=OuterRef("occupant"),
        id__gt=OuterRef("id"),
    )
    rows = Order.objects.filter(occupant__user=user).select_related("game")
    return rows.annotate(replaced=Exists(later)).order_by("-id")


def own_orders(rows: Iterable[Order]) -> list[OwnOrder]:
    rows = list(rows)
    turns = Turn.objects.published().filter(
        game__in={row.game_id for row in rows}, number__in={row.turn_number for row in rows}
    )
    played = {pk for ids in turns.values_list("played_orders", flat=True) for pk in ids.values()}
    seats = Seat.objects.filter(occupant__in={row.occupant_id for row in rows}).select_related("game__turn")
    on_file = {order.pk for plan in plans_in_any_game(list(seats)).values() for order in plan.values()}
    return [
        OwnOrder(
            receipt=row.receipt,
            game_id=row.game_id,
            game=row.game.title,
            actor=row.actor,
            turn=row.turn_number,
            revision=row.revision,
            text=row.text,
            ready=row.ready,
            source=row.source,
            sent_at=row.created_at,
            fate=_fate(row, played, on_file),
        )
        for row in rows
    ]


def _fate(order: Any, played: set[int], on_file: set[int]) -> Fate:
    if order.pk in played:
        return "played"
    return "on file" if order.pk in on_file else "replaced" if order.replaced else "not played"
