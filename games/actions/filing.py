"""The orders on file: adding one, and finding those that count."""

import secrets
from collections import defaultdict

from games.actions import tell
from games.actions.locking import Held
from games.engine.errors import OrderError
from games.models import Order, Seat, Turn, TurnRef

Plan = dict[int, Order]
"""An occupant's latest order for each turn."""


def file_order(
    held: Held,
    seat: Seat,
    ref: TurnRef,
    text: str,
    reading: str | OrderError,
    ready: bool,
    source: Order.Source,
) -> Order:
    assert seat.occupant is not None
    order = Order.objects.create(
        game=held.game,
        occupant=seat.occupant,
        actor=held.turn.actor_of(seat.name) or seat.name,
        turn_number=ref.number,
        revision=ref.revision,
        text=text,
        ready=ready,
        source=source,
        receipt=secrets.token_bytes(6).hex("-", 2).upper(),
        created_at=held.now,
    )
    if ref == held.turn.ref:
        seat.duty = Seat.Duty.READY if ready else Seat.Duty.SENT
        seat.save(update_fields=["duty"])
    tell.receipt(held, seat, order, reading)
    return order


def plans(held: Held, turn: Turn) -> dict[str, Plan]:
    """Each actor's orders for this turn and later ones, from whoever now writes them."""
    writers = {(held.seat_named(player).occupant_id, actor) for actor, player in turn.to_play.items()}
    found: dict[str, Plan] = defaultdict(dict)
    for order in held.game.orders.filter(turn_number__gte=turn.number, void=False):
        if (order.occupant_id, order.actor) in writers:
            found[order.actor][order.turn_number] = order
    return found


def review(held: Held, actor: str, texts: dict[int, str]) -> dict[int, str | OrderError]:
    """The engine's reading of each order in a plan."""
    first = held.turn.number
    last = min(max(texts, default=first), first + held.rules.turns_ahead(held.state))
    readings = held.rules.review(held.state, actor, [texts.get(number) for number in range(first, last + 1)])
    return {number: reading for number, reading in enumerate(readings, first) if reading is not None}


def has_illegal_order(held: Held) -> bool:
    """Whether any order on file for the open turn would be amended and fined."""
    number = held.turn.number
    return any(
        isinstance(review(held, actor, {number: plan[number].text})[number], OrderError)
        for actor, plan in plans(held, held.turn).items()
        if number in plan
    )


def texts_of(plan: Plan) -> dict[int, str]:
    return {number: order.text for number, order in plan.items()}
