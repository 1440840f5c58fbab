"""What every action defines. The referee, the reader, the order form and the rules page work from this."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal

from games.catalogue.mornington.rules.orders import Act
from games.catalogue.mornington.rules.tokens import FREE, Tokens
from games.catalogue.mornington.rules.turn import Turn
from games.catalogue.mornington.rules.wording import fill, pattern
from games.engine.errors import Illegal

if TYPE_CHECKING:
    from games.catalogue.mornington.rules.game import Game

Args = tuple[str, ...]
Source = Literal["published", "archive", "house"]


class Action:
    name: str
    """Actions of one name count as one, for the price list and for the limit of once a turn."""
    forms: tuple[str, ...]
    """How it may be written, the standard way first. Each {blank} is one of the reader's."""
    phase: Literal["Pre", "Neut", "Post"]
    minutes = 0
    summary: str
    rule = "Actions"
    source: Source = "house"
    """Section 4, the Nomic's archives (with details by the house), or the house alone."""
    aggressive = False
    repeats = False
    """Whether it may be played again in one turn, for a different thing."""
    shapes_move = False
    """Whether it is chosen as part of the Move, as LV changes and Special Moves are."""
    cost: Tokens | None = None
    """A price fixed by Section 4. Otherwise the house's list has it."""
    cost_note = ""
    """What it costs, where that depends on the blanks."""

    effect: Callable[..., None]
    """Checks and plays it, given the turn and the filled blanks, once paid for. Raises Illegal."""

    def __call__(self, *args: str) -> Act:
        return Act(self, args)

    def __repr__(self) -> str:
        return self.notation

    @property
    def notation(self) -> str:
        return f"[{pattern(self.forms[0])}]"

    def text(self, *args: str) -> str:
        return fill(self.forms[0], args)

    def describe_cost(self, game: "Game") -> str:
        price = game.list_price(self)
        return self.cost_note or (str(price) if price else "free")

    def price(self, turn: Turn, args: Args) -> Tokens:
        return turn.game.list_price(self) if turn.is_own_piece or self.cost else FREE

    def candidates(self, turn: Turn) -> Iterable[Args]:
        """Ways to fill the blanks that include every legal one. The referee weeds out the rest."""
        return [()]

    def refuse(self, message: str) -> Illegal:
        return Illegal(message, self.rule)

    def need_item(self, turn: Turn, item: str) -> None:
        if item not in turn.me.luggage:
            held = ", ".join(dict.fromkeys(turn.me.luggage)) or "nothing"
            raise self.refuse(f"You have no {item} in your luggage, which holds {held}.")

    def need_passed(self, turn: Turn, station: str) -> None:
        if station not in turn.passed:
            those = f": {', '.join(turn.passed)}" if turn.passed else ", and you made no Move"
            raise self.refuse(f"{station} is not a station that your Move passed or ended at{those}.")


class SpecialMove(Action):
    """A jump that replaces the ride."""

    phase = "Pre"
    minutes = 20
    rule = "Special Moves"
    shapes_move = True

    def destinations(self, turn: Turn) -> tuple[str, ...]:
        """Where it leads from here. Raises Illegal if it cannot be played from here at all."""
        raise NotImplementedError

    def effect(self, turn: Turn) -> None:
        if turn.special:
            raise self.refuse("A turn has room for only one Special Move.")
        if turn.me.lv != turn.start.me.lv:
            raise self.refuse(f"LV cannot be changed in the turn of a Special Move such as {self.notation}.")
        self.destinations(turn)
        turn.special = self
