"""Saving or withdrawing a list of waiting orders."""

from collections.abc import Sequence

import msgspec

from games.core import validation
from games.core.errors import Refused, Stale
from games.core.locking import LockedGame, lock
from games.engine.errors import OrderError
from games.engine.protocol import ORDER_LIMIT
from games.engine.ranked import MOST_CHOICES, Choice, with_condition
from games.models import Person, StandingOrders
from games.seats.steps import keep_seat


def save_waiting_orders(game_id: int, person: Person, turns_taken: int, choices: Sequence[Choice]) -> None:
    """Replace the person's list, or withdraw it if `choices` is empty.

    `turns_taken` is their occupant's `turns` as the page showed it, which names the turn that they mean.
    """
    with lock(game_id) as locked:
        seat, occupant = locked.seat_of(person), locked.occupant_of(person)
        if locked.game.info.simultaneous:
            raise Refused("Everyone plays at once in this game, so there is no turn to wait for.")
        if locked.turn.to_play.get(seat.name):
            raise Stale("Your turn has come, so send an order for it instead.")
        if turns_taken != occupant.turns:
            raise Stale("You have had a turn since you opened that page. Look at the position again.")
        if len(choices) > MOST_CHOICES:
            raise Refused(f"A list can hold {MOST_CHOICES} orders, and this one has {len(choices)}.")
        data = msgspec.to_builtins([_tidy(locked, choice) for choice in choices])
        StandingOrders.objects.filter(occupant=occupant).delete()
        if data:
            StandingOrders.objects.create(occupant=occupant, data=data, saved_at=locked.now)
            keep_seat(locked, seat)


def _tidy(locked: LockedGame, choice: Choice) -> Choice:
    text = validation.line(choice.text, "order", ORDER_LIMIT)
    if not (choice.piece.strip() or choice.station.strip()):
        return Choice(text)
    try:
        return with_condition(locked.rules, locked.state, text, choice.piece, choice.station)
    except OrderError as error:
        raise Refused(error.message) from error
