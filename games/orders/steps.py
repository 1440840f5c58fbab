"""The orders on file: adding one, and finding those that count."""

import secrets
from collections.abc import Iterable

from games.core import notify
from games.core.locking import LockedGame
from games.engine.errors import OrderError
from games.models import Order, Seat, Turn, TurnRef
from games.orders.queries import Plan, plan_of, read_plan


def file_order(
    locked: LockedGame,
    seat: Seat,
    ref: TurnRef,
    text: str,
    reading: str | OrderError,
    ready: bool,
    source: Order.Source,
    key: str = "",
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
        key=key,
        receipt=secrets.token_bytes(6).hex("-", 2).upper(),
        created_at=locked.now,
    )
    if ref == locked.turn.ref and not locked.turn.awaits_ruling:
        seat.duty = Seat.Duty.READY if ready else Seat.Duty.SENT
        seat.save(update_fields=["duty"])
    notify.receipt(locked, seat, order, reading)
    return order


def orders_on_file(locked: LockedGame, turn: Turn) -> dict[str, Plan]:
    """Each actor's orders for this turn and later ones, from whoever now writes them."""
    orders = list(locked.game.orders.filter(turn_number__gte=turn.number))
    return {actor: plan_of(locked.seat_named(player), turn, orders) for actor, player in turn.to_play.items()}


def orders_to_play(locked: LockedGame, turn: Turn) -> dict[str, Order]:
    """Each actor's order for this turn. Those of a turn that has closed stand, whoever now has the seat."""
    if turn.closed_at:
        return {order.actor: order for order in locked.game.orders.filter(pk__in=turn.played_orders.values())}
    plans = orders_on_file(locked, turn)
    return {actor: plan[turn.number] for actor, plan in plans.items() if turn.number in plan}


def review_orders(locked: LockedGame, actor: str, texts: dict[int, str]) -> dict[int, str | OrderError]:
    return read_plan(locked.rules, locked.state, locked.turn, actor, texts)


def already_filed(locked: LockedGame, seats: Iterable[Seat], ref: TurnRef, key: str) -> Order | None:
    """The order that a repeated request filed the first time, unless another has replaced it since."""
    theirs = locked.game.orders.filter(
        occupant__in=[seat.occupant_id for seat in seats], turn_number=ref.number
    )
    last = theirs.last() if key else None
    return last if last and last.key == key and not last.void else None


def illegal_actors(locked: LockedGame) -> list[str]:
    """Those whose orders on file for the open turn would be amended and fined."""
    number = locked.turn.number
    return [
        actor
        for actor, plan in orders_on_file(locked, locked.turn).items()
        if number in plan
        and isinstance(review_orders(locked, actor, {number: plan[number].text})[number], OrderError)
    ]
