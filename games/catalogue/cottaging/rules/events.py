"""The events in a Cottaging report."""

from typing import Literal

from msgspec import Struct

from games.catalogue.cottaging.rules.plays import PAYOFFS, Play, factor, score
from games.engine.english import listed
from games.engine.protocol import Event

FACTOR_CAUSES = {0: "opponent's Warrant Card", 2: "own Handcuffs", 3: "opponent's Handcuffs"}
FINE_CAUSES = {
    "trap": "because a Standoff left no way to keep rule 4",
    "amendment": "for an order that had to be amended",
    "nmr": "for an NMR",
}


class Side(Struct, frozen=True):
    """One player's half of an encounter: `table` times `factor` is `points`."""

    player: str
    play: str
    table: int
    factor: int
    points: int

    @classmethod
    def of(cls, player: str, play: Play, reply: Play) -> "Side":
        return cls(
            player, str(play), PAYOFFS[play.option][reply.option], factor(play, reply), score(play, reply)
        )

    @property
    def cause(self) -> str:
        """Why the factor is not 1."""
        return FACTOR_CAUSES.get(self.factor, "")

    @property
    def arithmetic(self) -> str:
        return (
            f"{self.table} × {self.factor} = {self.points} ({self.cause})" if self.cause else str(self.points)
        )


class Encounter(Event, frozen=True):
    sides: tuple[Side, Side]

    def describe(self) -> str:
        return (
            "; ".join(f"{side.player} plays {side.play} and scores {side.arithmetic}" for side in self.sides)
            + "."
        )


class Standoff(Event, frozen=True):
    players: tuple[str, str]
    last_turn: bool = False

    def describe(self) -> str:
        bar = "" if self.last_turn else ": neither may play Danglies next turn"
        return f"{listed(self.players)} have a Standoff{bar} (rule 3)."


class Fine(Event, frozen=True):
    player: str
    amount: int
    cause: Literal["trap", "amendment", "nmr"]
    rule: str

    def describe(self) -> str:
        return f"{self.player} is fined {self.amount} {FINE_CAUSES[self.cause]} ({self.rule})."


class FineRefunded(Event, frozen=True):
    player: str
    amount: int

    def describe(self) -> str:
        return f"{self.player} gets back a fine of {self.amount}."
