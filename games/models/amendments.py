"""A game's changes of house rules, past and to come, as its row keeps them."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from games.engine.house import House


class HouseChange(Struct, frozen=True):
    round: int
    """The first round that is played under `house`."""
    house: House
    after: int | None = None
    """How many turns had been played when it took effect, as in its adjustment. None while it waits."""


def options_in(
    options: Mapping[str, Any], changes: Iterable[HouseChange], turn: int | None
) -> dict[str, Any]:
    """A game's options, with the `house` that a turn is played under: by default, the one now in force."""
    current = dict(options)
    for change in changes:
        if change.after is not None and (turn is None or change.after < turn):
            current["house"] = change.house
    return current
