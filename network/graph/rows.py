"""A network as plain rows: the one shape shared by the CSV files, game records and the database."""

from typing import Literal

from msgspec import Struct

Quadrant = Literal["NE", "SE", "SW", "NW"]
Piece = Literal["Commuter", "Inspector", "Driver", "Busker"]


class Row(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Station(Row, frozen=True):
    name: str
    zones: tuple[int, ...]
    current: int
    national_rail: bool = False
    no_gold: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def zone(self) -> int:
        """The zone that counts for income: the lower, on a boundary."""
        return min(self.zones)


class Line(Row, frozen=True):
    code: str
    name: str
    colour: str
    aliases: tuple[str, ...] = ()


class Route(Row, frozen=True):
    """A run along one line without reversing, in either direction. A loop's last station joins its first."""

    line: str
    stations: tuple[str, ...]
    loop: bool = False

    @property
    def stops(self) -> tuple[str, ...]:
        """The stations in order, carried on round a loop until every three in a row have appeared."""
        return self.stations + self.stations[:2] if self.loop else self.stations


class Walkway(Row, frozen=True):
    station: str
    to: str


class Start(Row, frozen=True):
    """Where a major piece and its Tourist begin the Czech Variant (4.2.5)."""

    quadrant: Quadrant
    piece: Piece
    station: str
    tourist: str


class Heading(Row, frozen=True):
    name: str
    goal: str
    meridian: str


class NetworkData(Heading, frozen=True):
    stations: tuple[Station, ...]
    lines: tuple[Line, ...]
    routes: tuple[Route, ...]
    walkways: tuple[Walkway, ...] = ()
    starts: tuple[Start, ...] = ()


TABLES: dict[str, type[Row]] = {
    "stations": Station,
    "lines": Line,
    "routes": Route,
    "walkways": Walkway,
    "starts": Start,
}
