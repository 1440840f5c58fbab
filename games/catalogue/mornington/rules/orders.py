"""Orders as data. `str` gives standard notation, which reads back as the same order."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from games.catalogue.mornington.rules.tokens import FREE, Tokens
from network.graph import Ride

if TYPE_CHECKING:
    from games.catalogue.mornington.rules.actions.action import Action

# A bracket in a player's name would end the action early.
ROUND_BRACKETS = str.maketrans("[{［｛]}］｝", "(((())))")


class Act(Struct, frozen=True):
    """One action with its blanks filled in."""

    action: "Action"
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"[{self.action.text(*self.args).translate(ROUND_BRACKETS)}]"


class Order(Struct, frozen=True, kw_only=True):
    """One turn: `to` a station, or else `stay`. With neither it is a draft whose Move is not yet chosen."""

    piece: str = ""
    """Czech Variant only."""
    before: tuple[Act, ...] = ()
    to: str = ""
    stay: Literal["", "Pass", "Farkle"] = ""
    line: str = ""
    via: tuple[str, ...] = ()
    after: tuple[Act, ...] = ()

    @property
    def acts(self) -> tuple[Act, ...]:
        return self.before + self.after

    def first(self, act: Act) -> "Order":
        """This order with one more action before its Move."""
        return replace(self, before=(*self.before, act))

    def then(self, act: Act) -> "Order":
        """This order with one more action at its end."""
        return replace(self, after=(*self.after, act))

    def __str__(self) -> str:
        words = [f"({self.piece})"] if self.piece else []
        words += map(str, self.before)
        if move := self.to or self.stay:
            words.append(move)
        if self.line:
            words.append(f"({self.line})")
        if self.via:
            words.append(f"via {', '.join(self.via)}")
        words += map(str, self.after)
        return " ".join(words)


PASS = Order(stay="Pass")
FARKLE = Order(stay="Farkle")


class Move(Struct, frozen=True):
    """A legal Move, with whatever LV change, Special Move or Taking it needs."""

    ride: Ride
    """The route. A jump has no steps, and the path of a first Move is one station."""
    piece: str = ""
    before: tuple[Act, ...] = ()
    price: Tokens = FREE
    lv_change: int = 0
    special: str = ""
    """The name of its Special Move, if it is one."""
    after: tuple[Act, ...] = ()
    via: tuple[str, ...] | None = None
    """The stations that tell this route from a preferred one, where its changes alone do not."""

    @property
    def station(self) -> str:
        return self.ride.path[-1]

    @property
    def line(self) -> str:
        return self.ride.lines[-1]

    @property
    def order(self) -> Order:
        via = self.ride.changes if self.via is None else self.via
        return Order(
            piece=self.piece, before=self.before, to=self.station, line=self.line, via=via, after=self.after
        )
