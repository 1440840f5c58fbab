"""The orders on file: adding one, and finding those that count."""

import secrets
from collections import defaultdict

from games.core import notify
from games.core.locking import LockedGame
from games.engine.errors import OrderError
from games.models import Order, Seat, Turn, TurnRef

Plan = dict[int, Order]
"""An occupant's latest order for each turn."""


def file_order(
    locked: LockedGame,
    seat: Seat,
    ref: TurnRef,
    text: str,
    reading: str | OrderError,
    ready: bool,
    source: Order.Source,
) -> Order:
    assert seat.occupant is not None
    order = Order.objects.create(
        game=locked.game,
        occupant=seat.occupant,
        actor=locked.turn.actor_of(seat.name) or seat.name,
        turn_number=ref.number,
        revision=ref.revision,
        text=text,
        ready=ready,
        source=source,
        receipt=secrets.token_bytes(6).hex("-", 2).upper(),
        created_at=locked.now,
    )
    if ref == locked.turn.ref:
        seat.duty = Seat.Duty.READY if ready else Seat.Duty.SENT
        seat.save(update_fields=["duty"])
    notify.receipt(locked, seat, order, reading)
    return order


def orders_on_file(locked: LockedGame, turn: Turn) -> dict[str, Plan]:
    """Each actor's orders for this turn and later ones, from whoever now writes them."""
    writers = {(locked.seat_named(player).occupant_id, actor) for actor, player in turn.to_play.items()}
    found: dict[str, Plan] = defaultdict(dict)
    for order in locked.game.orders.filter(turn_number__gte=turn.number, void=False):
        if (order.occupant_id, order.actor) in writers:
            found[order.actor][order.turn_number] = order
    return found


def review_orders(locked: LockedGame, actor: str, texts: dict[int, str]) -> dict[int, str | OrderError]:
    """The engine's reading of each order in a plan."""
    first = locked.turn.number
    last = min(max(texts, default=first), first + locked.rules.turns_ahead(locked.state))
    readings = locked.rules.review(
        locked.state, actor, [texts.get(number) for number in range(first, last + 1)]
    )
    return {number: reading for number, reading in enumerate(readings, first) if reading is not None}


def has_illegal_order(locked: LockedGame) -> bool:
    """Whether any order on file for the open turn would be amended and fined."""
    number = locked.turn.number
    return any(
        isinstance(review_orders(locked, actor, {number: plan[number].text})[number], OrderError)
        for actor, plan in orders_on_file(locked, locked.turn).items()
        if number in plan
    )


def texts_of(plan: Plan) -> dict[int, str]:
    return {number: order.text for number, order in plan.items()}
