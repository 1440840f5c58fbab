"""A Move, as the rules list them for order forms and computer players."""

from msgspec import Struct

from games.catalogue.mornington.rules.tokens import FREE, Tokens
from games.catalogue.mornington.rules.turn import Act, Order
from network.graph import Ride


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
