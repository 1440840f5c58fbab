"""Using a waiting order as its turn opens."""

from games.core import notify
from games.core.locking import LockedGame
from games.engine.errors import OrderError
from games.models import Order, Seat, StandingOrders
from games.models.orders import Choice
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
    pieces = locked.rules.pieces(locked.state)
    faults = []
    for choice in choices:
        if choice.piece and pieces.get(choice.piece) != choice.station:
            faults.append(f"“{choice.text}”: {choice.piece} is not at {choice.station}.")
            continue
        try:
            text, refusal = locked.rules.for_filing(locked.state, seat.name, choice.text)
            if refusal:
                raise refusal
            reading = locked.rules.read(locked.state, seat.name, text)
        except OrderError as error:
            faults.append(f"“{choice.text}”: {error}")
        else:
            file_order(locked, seat, locked.turn.ref, text, reading, True, Order.Source.STANDING)
            return
    seat.waiting_faults = faults
    seat.save(update_fields=["waiting_faults"])
    body = "\n".join([*faults, "", "You are not fined, and have the full turn to send an order."])
    notify.users(locked, [seat.user], notify.Kind.ORDER_TROUBLE, "none of your waiting orders applied", body)
