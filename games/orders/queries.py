"""Orders as their own writer may see them. Give them to nobody else."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from django.db.models import Exists, F, OuterRef, QuerySet
from msgspec import Struct

from games.engine.errors import OrderError
from games.models import Order, Seat, Turn
from nomicweb.players.models import User

Fate = Literal["on file", "played", "replaced", "not played"]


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


def seats_to_play(user: User) -> QuerySet[Seat]:
    """Their seats that have an order to write in the open turn, soonest deadline first."""
    seats = Seat.objects.filter(occupant__user=user, game__turn__isnull=False).exclude(duty=Seat.Duty.NONE)
    return seats.select_related("game__turn").order_by("game__is_practice", "game__turn__deadline", "id")


def illegal_orders(seats: Iterable[Seat]) -> dict[int, OrderError]:
    """By seat id, why its order on file for the open turn would be amended and fined. One query at most."""
    sent = {
        seat.occupant_id: seat
        for seat in seats
        if seat.duty in (Seat.Duty.SENT, Seat.Duty.READY) and seat.game.is_installed
    }
    rows = Order.objects.filter(occupant__in=sent, turn_number=F("game__turn__number"), void=False)
    faults = {}
    for occupant_id, order in {order.occupant_id: order for order in rows}.items():
        seat = sent[occupant_id]
        rules = seat.game.rules()
        (reading,) = rules.review(rules.restore(seat.game.position), order.actor, [order.text])
        if isinstance(reading, OrderError):
            faults[seat.pk] = reading
    return faults


def order_rows(user: User) -> QuerySet[Order]:
    """Newest first, ready to be sliced and given to `orders`."""
    later = Order.objects.filter(
        game=OuterRef("game"),
        turn_number=OuterRef("turn_number"),
        occupant=OuterRef("occupant"),
        id__gt=OuterRef("id"),
    )
    rows = Order.objects.filter(occupant__user=user).select_related("game__turn", "occupant")
    return rows.annotate(replaced=Exists(later)).order_by("-id")


def own_orders(rows: Iterable[Order]) -> list[OwnOrder]:
    rows = list(rows)
    turns = Turn.objects.published().filter(
        game__in={row.game_id for row in rows}, number__in={row.turn_number for row in rows}
    )
    played = {pk for ids in turns.values_list("played_orders", flat=True) for pk in ids.values()}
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
            fate="played" if row.pk in played else _unplayed(row),
        )
        for row in rows
    ]


def _unplayed(order: Any) -> Fate:
    if order.replaced:
        return "replaced"
    turn = order.game.turn
    to_come = turn and order.turn_number >= turn.number and not order.void
    return "on file" if to_come and order.occupant.left_at is None else "not played"
