"""Using a waiting order as its turn opens."""

from games.core import notify
from games.core.locking import LockedGame
from games.engine.ranked import Choice, pick
from games.house_rules.steps import rules_last_round, spare
from games.models import Order, Seat, StandingOrders
from games.orders.steps import file_order


def use_waiting_orders(locked: LockedGame) -> None:
    """File the first order that applies and is legal. They are for a player's own piece, not the Ostrich."""
    for seat in notify.awaited_seats(locked):
        if seat.occupant is None or seat.is_computer or locked.turn.actor_of(seat.name) != seat.name:
            continue
        if waiting := StandingOrders.objects.filter(occupant=seat.occupant).first():
            waiting.delete()
            _use(locked, seat, waiting.choices)


def _use(locked: LockedGame, seat: Seat, choices: list[Choice]) -> None:
    text, reading, faults = pick(locked.rules, locked.state, seat.name, choices)
    if text:
        file_order(locked, seat, locked.turn.ref, text, reading, True, Order.Source.STANDING)
        return
    if (old := rules_last_round(locked)) and pick(
        old, old.carry_over(locked.state).state, seat.name, choices
    ).text:
        spare(seat, [locked.turn.number])
    seat.waiting_faults = faults
    seat.save(update_fields=["waiting_faults"])
    body = "\n".join([*faults, "", "You are not fined, and have the full turn to send an order."])
    notify.users(locked, [seat.user], notify.Kind.ORDER_TROUBLE, "none of your waiting orders applied", body)
