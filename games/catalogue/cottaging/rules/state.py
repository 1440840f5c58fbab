"""A game of Cottaging between turns, and the position that prints it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games.catalogue.cottaging.rules.fixtures import Pairings, check_pairings, draw_pairings
from games.catalogue.cottaging.rules.hand import Hand
from games.catalogue.cottaging.rules.house import STANDARD, House
from games.catalogue.cottaging.rules.plays import NO_EXTRA, PLAYS, Play, is_standoff
from games.engine.chance import Chance
from games.engine.english import quoted
from games.engine.errors import SetupError
from games.engine.names import find_each
from games.engine.protocol import Position

SCORE_LIMIT = 1_000_000


class Sheet(Struct, frozen=True):
    """One player's game so far."""

    score: int = 0
    """After fines."""
    fines: int = 0
    plays: tuple[Play, ...] = ()


class State(Struct, frozen=True):
    pairings: Pairings
    sheets: Mapping[str, Sheet]
    """In the order of the table's players."""
    house: House = STANDARD
    """The rules that the next turn is played under. They are the table's, so a position leaves them out."""
    had_bar: bool = False
    """Whether a turn has been played with an extra barred, which may have left no time to play it."""

    @property
    def played(self) -> int:
        return len(next(iter(self.sheets.values())).plays)

    @property
    def turns_left(self) -> int:
        return len(self.pairings) - self.played

    def opponent(self, player: str, turn: int | None = None) -> str:
        """Whom the player meets in a turn, counted from 1; by default in the next."""
        pairs = self.pairings[self.played if turn is None else turn - 1]
        return next(
            first if second == player else second for first, second in pairs if player in (first, second)
        )

    def had_standoff(self, player: str, turn: int) -> bool:
        reply = self.sheets[self.opponent(player, turn)].plays[turn - 1]
        return is_standoff(self.sheets[player].plays[turn - 1], reply)

    def hand(self, player: str) -> Hand:
        barred = self.played > 0 and self.turns_left > 0 and self.had_standoff(player, self.played)
        return Hand.of(len(self.pairings), self.sheets[player].plays, barred, self.house.barred)


def print_position(state: State) -> Position:
    return {
        "players": {
            player: {"score": sheet.score, "fines": sheet.fines, "plays": [str(play) for play in sheet.plays]}
            for player, sheet in state.sheets.items()
        },
        "pairings": [[list(pair) for pair in pairs] for pairs in state.pairings],
    } | ({"had_bar": True} if state.had_bar else {})


class _WrittenSheet(Struct, forbid_unknown_fields=True):
    score: Annotated[int, Meta(ge=-SCORE_LIMIT, le=SCORE_LIMIT)] = 0
    fines: Annotated[int, Meta(ge=0, le=SCORE_LIMIT)] = 0
    plays: tuple[str, ...] = ()


class _Written(Struct, forbid_unknown_fields=True):
    pairings: Pairings | None = None
    players: dict[str, _WrittenSheet] = {}
    had_bar: bool = False


def read_position(players: Sequence[str], setup: Position, chance: Chance, house: House = STANDARD) -> State:
    try:
        written = msgspec.convert(setup, _Written)
    except msgspec.ValidationError as error:
        raise SetupError(f"The setup is not a Cottaging position: {error}.") from None
    pairings = (
        draw_pairings(players, chance)
        if written.pairings is None
        else check_pairings(players, written.pairings)
    )
    state = State(pairings, _read_sheets(players, written.players), house, written.had_bar)
    _check_plays(state)
    return state


def _read_sheets(players: Sequence[str], written: Mapping[str, _WrittenSheet]) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    for player, sheet in zip(find_each(written, players, "The setup"), written.values(), strict=True):
        if unknown := [play for play in sheet.plays if play not in PLAYS]:
            raise SetupError(
                f"The setup gives {player} {quoted(unknown[0])}, which is not in standard notation."
            )
        sheets[player] = Sheet(sheet.score, sheet.fines, tuple(PLAYS[play] for play in sheet.plays))
    return {player: sheets.get(player, Sheet()) for player in players}


def _check_plays(state: State) -> None:
    if any(len(sheet.plays) != state.played for sheet in state.sheets.values()):
        raise SetupError("The setup must give every player the same number of plays.")
    for player, sheet in state.sheets.items():
        hand = Hand(len(state.pairings))
        for turn, play in enumerate(sheet.plays, 1):
            extras = (NO_EXTRA, *hand.extras) if state.had_bar else hand.legal_extras
            if not hand.turns_left or play.option not in hand.legal_options or play.extra not in extras:
                raise SetupError(
                    f"The setup has {player} play {play} in turn {turn}, which the rules forbid."
                )
            hand = hand.after(play, state.had_standoff(player, turn))
