"""The events in a Cottaging report."""

from typing import Literal

from msgspec import Struct

from games.catalogue.cottaging.rules.house import House
from games.catalogue.cottaging.rules.plays import Play
from games.engine.english import count, listed
from games.engine.protocol import Event

FACTOR_CAUSES = {0: "opponent's Warrant Card", 2: "own Handcuffs", 3: "opponent's Handcuffs"}
FINE_CAUSES = {
    "trap": "because a Standoff left no way to keep rule 4",
    "amendment": "for an order that had to be amended",
    "nmr": "for an NMR",
}


class Side(Struct, frozen=True, omit_defaults=True):
    """One player's half of an encounter: `table` times `factor` is `points`."""

    player: str
    play: str
    table: int
    factor: int
    points: int
    house_cause: str = ""
    """The cause of the factor, where house rules have made it one that FACTOR_CAUSES would mistake."""

    @classmethod
    def of(cls, house: House, player: str, play: Play, reply: Play) -> "Side":
        table, (factor, cause) = house.payoff(play.option, reply.option), house.factor(play, reply)
        usual = FACTOR_CAUSES.get(factor, "") == cause
        return cls(player, str(play), table, factor, table * factor, "" if usual else cause)

    @property
    def cause(self) -> str:
        """Why the factor is not 1."""
        return self.house_cause or FACTOR_CAUSES.get(self.factor, "")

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


class Triggered(Event, frozen=True):
    """A "when, if, then" rule has given points, or taken them."""

    player: str
    points: int
    rule: str

    def describe(self) -> str:
        change = f"{'gains' if self.points > 0 else 'loses'} {count(abs(self.points), 'point')}"
        return f"{self.player} {change} by a house rule: {self.rule}."


class FineRefunded(Event, frozen=True):
    player: str
    amount: int

    def describe(self) -> str:
        return f"{self.player} gets back a fine of {self.amount}."
