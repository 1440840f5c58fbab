"""Waiting orders: a ranked list that a player leaves for when their turn comes."""

from collections.abc import Sequence

import msgspec

from games.actions import attendance, filing, tell, texts
from games.actions.locking import Held, lock
from games.actions.refusals import Refused, Stale
from games.engine.errors import OrderError
from games.engine.names import find_name
from games.engine.protocol import ORDER_LIMIT
from games.models import Order, Person, Seat, StandingOrders
from games.models.orders import Choice

MOST_CHOICES = 10


def leave_standing_orders(game_id: int, person: Person, turns_taken: int, choices: Sequence[Choice]) -> None:
    """Replace the person's list, or withdraw it if `choices` is empty.

    `turns_taken` is their occupant's `turns` as the page showed it, which names the turn that they mean.
    """
    with lock(game_id) as held:
        seat, occupant = held.seat_of(person), held.occupant_of(person)
        if held.game.info.simultaneous:
            raise Refused("Everyone plays at once in this game, so there is no turn to wait for.")
        if held.turn.to_play.get(seat.name):
            raise Stale("Your turn has come, so send an order for it instead.")
        if turns_taken != occupant.turns:
            raise Stale("You have had a turn since you opened that page. Look at the position again.")
        if len(choices) > MOST_CHOICES:
            raise Refused(f"A list can hold {MOST_CHOICES} orders, and this one has {len(choices)}.")
        data = msgspec.to_builtins([_tidy(held, choice) for choice in choices])
        StandingOrders.objects.filter(occupant=occupant).delete()
        if data:
            StandingOrders.objects.create(occupant=occupant, data=data, saved_at=held.now)
            attendance.is_back(held, seat)


def use_standing_orders(held: Held) -> None:
    """File the first order that applies and is legal. They are for a player's own piece, not the Ostrich."""
    for seat in tell.awaited(held):
        if seat.occupant is None or seat.is_computer or held.turn.actor_of(seat.name) != seat.name:
            continue
        if waiting := StandingOrders.objects.filter(occupant=seat.occupant).first():
            waiting.delete()
            _use(held, seat, waiting.choices)


def _use(held: Held, seat: Seat, choices: list[Choice]) -> None:
    pieces = held.rules.pieces(held.state)
    faults = []
    for choice in choices:
        if choice.piece and pieces.get(choice.piece) != choice.station:
            faults.append(f"“{choice.text}”: {choice.piece} is not at {choice.station}.")
            continue
        try:
            text, refusal = held.rules.for_filing(held.state, seat.name, choice.text)
            if refusal:
                raise refusal
            reading = held.rules.read(held.state, seat.name, text)
        except OrderError as error:
            faults.append(f"“{choice.text}”: {error}")
        else:
            filing.file_order(held, seat, held.turn.ref, text, reading, True, Order.Source.STANDING)
            return
    seat.waiting_faults = faults
    seat.save(update_fields=["waiting_faults"])
    body = "\n".join([*faults, "", "You are not fined, and have the full turn to send an order."])
    tell.users(held, [seat.user], tell.Kind.ORDER_TROUBLE, "none of your waiting orders applied", body)


def _tidy(held: Held, choice: Choice) -> Choice:
    text = texts.line(choice.text, "order", ORDER_LIMIT)
    if not (choice.piece.strip() or choice.station.strip()):
        return Choice(text)
    pieces, graph = held.rules.pieces(held.state), held.rules.table.graph
    piece = find_name(choice.piece, pieces)
    if graph is None or piece is None:
        raise Refused(f"The condition on “{text}” needs one of these pieces: {', '.join(pieces)}.")
    station = graph.read_station(choice.station)
    if station.match is None:
        hint = f" Did you mean {' or '.join(station.names)}?" if station.names else ""
        raise Refused(
            f"The condition on “{text}” needs a station, and “{choice.station[:80]}” is none.{hint}"
        )
    return Choice(text, piece, station.match)
