"""Where a network's stations are drawn. No rule depends on it, so it stays out of game records."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from network.graph.errors import Fault, quoted
from network.graph.rows import NetworkData, Row

Side = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW", "ENE", "ESE", "WSW", "WNW"]

MAX_COORDINATE = 10_000_000
MAX_SHIFT = 10
MAX_BENDS = 12
MAX_RIVER_POINTS = 500


class Position(Row, frozen=True):
    """x grows to the east and y to the south. With no `label` or `rows`, the name is set as it fits."""

    station: str
    x: float
    y: float
    label: Side | None = None
    rows: Literal[1, 2] | None = None


class Platform(Row, frozen=True):
    """Where one line calls at a station, if not at the station's own position."""

    station: str
    line: str
    x: float
    y: float


class Track(Row, frozen=True):
    """A line between two neighbours: by the bends `via`, each "x y", then `shift` lanes to the right."""

    line: str
    station: str
    to: str
    shift: float = 0
    via: tuple[str, ...] = ()

    @property
    def bends(self) -> list[tuple[float, float]]:
        return [_point(text) for text in self.via]


class RiverPoint(Row, frozen=True):
    """A `name` is written along the reach from this point to the next."""

    x: float
    y: float
    name: str = ""


class Layout(Row, frozen=True):
    positions: tuple[Position, ...]
    platforms: tuple[Platform, ...] = ()
    tracks: tuple[Track, ...] = ()
    river: tuple[RiverPoint, ...] = ()


LAYOUT_TABLES: dict[str, type[Row]] = {
    "positions": Position,
    "platforms": Platform,
    "tracks": Track,
    "river": RiverPoint,
}

Messages = Iterator[tuple[int | None, str]]


def layout_faults(data: NetworkData, layout: Layout) -> list[Fault]:
    """Everything that stops the layout from being drawn. Rows count from 1 within each table."""
    hops = {(route.line, *pair) for route in data.routes for pair in pairwise(route.stops)}
    hops |= {(line, to, station) for line, station, to in hops}
    found = {
        "positions": _position_faults(layout.positions, {station.name for station in data.stations}),
        "platforms": _platform_faults(layout.platforms, {(line, station) for line, station, _ in hops}),
        "tracks": _track_faults(layout.tracks, hops),
        "river": _river_faults(layout.river),
    }
    return [Fault(table, row, message) for table, faults in found.items() for row, message in faults]


def _position_faults(positions: Iterable[Position], stations: set[str]) -> Messages:
    placed: set[str] = set()
    taken: dict[tuple[float, float], str] = {}
    for row, position in enumerate(positions, 1):
        name, point = position.station, (position.x, position.y)
        if name not in stations:
            yield row, f"{quoted(name)} is not a station."
        elif name in placed:
            yield row, f"{quoted(name)} already has a position."
        elif taken.setdefault(point, name) != name:
            yield row, f"{quoted(name)} is at the same point as {quoted(taken[point])}."
        yield from _range_faults(row, point)
        placed.add(name)
    for name in sorted(stations - placed):
        yield None, f"{quoted(name)} has no position."


def _platform_faults(platforms: Iterable[Platform], calls: set[tuple[str, str]]) -> Messages:
    seen = set()
    for row, platform in enumerate(platforms, 1):
        call = (platform.line, platform.station)
        if call not in calls:
            yield row, f"Line {quoted(platform.line)} does not call at {quoted(platform.station)}."
        elif call in seen:
            yield row, f"Line {quoted(platform.line)} already has a platform at {quoted(platform.station)}."
        yield from _range_faults(row, (platform.x, platform.y))
        seen.add(call)


def _track_faults(tracks: Iterable[Track], hops: set[tuple[str, str, str]]) -> Messages:
    seen = set()
    for row, track in enumerate(tracks, 1):
        between = f"{quoted(track.station)} and {quoted(track.to)}"
        hop = (track.line, frozenset((track.station, track.to)))
        if (track.line, track.station, track.to) not in hops:
            yield row, f"{between} are not neighbours on line {quoted(track.line)}."
        elif hop in seen:
            yield row, f"Line {quoted(track.line)} already has a track between {between}."
        if not abs(track.shift) <= MAX_SHIFT:
            yield row, f"The shift must be from -{MAX_SHIFT} to {MAX_SHIFT} lanes."
        yield from _bend_faults(row, track)
        seen.add(hop)


def _bend_faults(row: int, track: Track) -> Messages:
    if len(track.via) > MAX_BENDS:
        yield row, f"A track may have at most {MAX_BENDS} bends."
        return
    for text in track.via:
        try:
            yield from _range_faults(row, _point(text))
        except ValueError:
            yield row, f"The bend {quoted(text)} should be two numbers with a space between, such as “12 -4”."


def _river_faults(river: tuple[RiverPoint, ...]) -> Messages:
    if len(river) == 1 or len(river) > MAX_RIVER_POINTS:
        yield None, f"A river needs from 2 to {MAX_RIVER_POINTS} points."
        return
    for row, point in enumerate(river, 1):
        yield from _range_faults(row, (point.x, point.y))


def _range_faults(row: int, point: tuple[float, float]) -> Messages:
    # Written so that "nan", which compares false with everything, is refused too.
    if not all(abs(value) <= MAX_COORDINATE for value in point):
        yield row, f"x and y must be numbers from -{MAX_COORDINATE:,} to {MAX_COORDINATE:,}."


def _point(text: str) -> tuple[float, float]:
    """Reads "12.5 -4", and the same with a comma for the decimal point or after the first number."""
    x, y = (float(part.rstrip(",").replace(",", ".")) for part in text.split())
    return x, y
