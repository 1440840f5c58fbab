"""A hand-run game between turns, and the position that prints it."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games.engine.english import listed
from games.engine.errors import SetupError
from games.engine.names import check_names, find_each
from games.engine.protocol import Points, Position

MOST_PLAYERS = 60
MOST_TURNS = 1000
TOTAL_LIMIT = 10**12


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    score: Points = 0
    last: Points = 0
    """What the latest turn added."""
    out: bool = False


class State(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    played: Annotated[int, Meta(ge=0, le=MOST_TURNS)] = 0
    order: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)] = ()
    """The table's players, and then any newcomers."""
    players: dict[str, Sheet] = {}
    brief: str = ""
    ended: bool = False

    @property
    def still_in(self) -> list[str]:
        return [name for name in self.order if not self.players[name].out]


def print_position(state: State) -> Position:
    return {**msgspec.to_builtins(state), "order": list(state.order)}


def read_position(players: Sequence[str], setup: Position) -> State:
    try:
        written = msgspec.convert(setup, State)
    except msgspec.ValidationError as error:
        raise SetupError(f"The setup is not a position of a hand-run game: {error}.") from None
    order = written.order or tuple(players)
    if order[: len(players)] != tuple(players):
        raise SetupError(f"The setup's order must begin with the players, as listed: {listed(players)}.")
    check_names(order)
    sheets = dict(zip(find_each(written.players, order, "The setup"), written.players.values(), strict=True))
    if not all(abs(sheet.score) + abs(sheet.last) <= TOTAL_LIMIT for sheet in sheets.values()):
        raise SetupError(f"The setup has a score beyond {TOTAL_LIMIT:,}.")
    everyone = {name: sheets.get(name, Sheet()) for name in order}
    return msgspec.structs.replace(written, order=order, players=everyone)


def rounded(points: Points) -> Points:
    """To hundredths, and with no decimal point if it is whole."""
    hundredths = round(points * 100)
    return hundredths / 100 if hundredths % 100 else hundredths // 100
