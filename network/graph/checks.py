"""Everything that must hold of a network before a game may be played on it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import get_args

from network.graph.adjacency import neighbours, pieces
from network.graph.complexity_limit import complexity_faults
from network.graph.errors import Fault, quoted
from network.graph.rows import NetworkData, Piece, Quadrant, Route, Start
from network.graph.spelling import key, run_together

MOST_BYTES = 2 * 2**20
MOST_ROWS = {"stations": 2000, "lines": 100, "routes": 2000, "walkways": 2000, "starts": 32}
MOST_STOPS = 50_000
MOST_ALIASES = 20
LONGEST_NAME = 80
LONGEST_CODE = 4
# The goal and the three Wild stations.
FEWEST_STATIONS = 4
MOST_HINTS = 20
RESERVED = ("pass", "farkle")


def faults_in(data: NetworkData) -> list[Fault]:
    """Every fault. A fault's table is a key of `data`, or "network", and its row a place in that table."""
    if faults := list(_sizes(data)):
        return faults
    known = StationNames(data)
    faults = [
        *_heading(data, known),
        *_stations(data),
        *_lines(data),
        *_routes(data, known),
        *_disconnected(data),
        *_walkways(data, known),
        *_starts(data, known),
    ]
    return faults or list(complexity_faults(data))


class StationNames:
    """The names of the stations, to check the rows that refer to them."""

    def __init__(self, data: NetworkData) -> None:
        self.names = {station.name for station in data.stations}
        self.hints_left = MOST_HINTS

    def missing(self, *names: str) -> Iterator[str]:
        for name in dict.fromkeys(names):
            if not name:
                yield "A station’s name is missing."
            elif name not in self.names:
                yield f"There is no station called {quoted(name)}.{self._hint(name)}"

    def _hint(self, name: str) -> str:
        self.hints_left -= 1
        if self.hints_left < 0 or len(name) > LONGEST_NAME:
            return ""
        return "".join(f" Is it {near}?" for near in get_close_matches(name, self.names, 1, 0.8))


def _sizes(data: NetworkData) -> Iterator[Fault]:
    for table, most in MOST_ROWS.items():
        if (count := len(getattr(data, table))) > most:
            yield Fault(table, None, f"There are {count:,} {table}, and the limit is {most:,}.")
    if sum(len(route.stations) for route in data.routes) > MOST_STOPS:
        yield Fault("routes", None, f"The routes make more than {MOST_STOPS:,} stops in all.")


def _bad_name(name: str) -> Iterator[str]:
    if not name:
        yield "The name is missing."
    elif len(name) > LONGEST_NAME:
        yield f"{quoted(name)} is longer than {LONGEST_NAME} characters."
    elif not name.isprintable() or name != " ".join(name.split()):
        yield f"{name!r} has stray spaces or characters that do not print."
    elif not key(name):
        yield f"{quoted(name)} needs a letter or a digit."
    elif re.search(r"[][|]", name):
        yield f"{quoted(name)} may not contain [, ] or |, which orders and lists use."


def _bad_spellings(names: tuple[str, ...], aliases: tuple[str, ...], taken: dict[str, str]) -> Iterator[str]:
    """Check one row's spellings, and add them to those `taken` by the rows before."""
    if len(aliases) > MOST_ALIASES:
        yield f"There are more than {MOST_ALIASES} aliases."
    forms: list[str] = []
    for spelling in (*names, *aliases[:MOST_ALIASES]):
        if messages := list(_bad_name(spelling)):
            yield from messages
            continue
        forms += key(spelling), run_together(spelling)
        if other := taken.get(forms[-2]) or taken.get(forms[-1]):
            likeness = "" if other == spelling else f": it reads the same as {other}, above"
            yield f"{quoted(spelling)} is listed twice{likeness}."
    taken.update(dict.fromkeys(forms, names[0]))


def _heading(data: NetworkData, known: StationNames) -> Iterator[Fault]:
    messages = list(_bad_name(data.name))
    for what, name in (("goal station", data.goal), ("Meridian", data.meridian)):
        if name:
            messages += [f"The {what} must be on the map. {text}" for text in known.missing(name)]
        else:
            messages.append(f"No {what} is given.")
    return (Fault("network", 1, message) for message in messages)


def _stations(data: NetworkData) -> Iterator[Fault]:
    if len(data.stations) < FEWEST_STATIONS:
        yield Fault("stations", None, f"A network needs at least {FEWEST_STATIONS} stations.")
    served = {name for route in data.routes for name in route.stations}
    taken: dict[str, str] = {}
    for row, station in enumerate(data.stations, 1):
        misspelt = list(_bad_spellings((station.name,), station.aliases, taken))
        messages = misspelt.copy()
        if key(station.name) in RESERVED:
            messages.append(f"{quoted(station.name)} is an order, so it cannot be a station’s name.")
        if not (1 <= len(station.zones) <= 2 and all(1 <= zone <= 99 for zone in station.zones)):
            messages.append("A station needs one zone, or two on a boundary, from 1 to 99.")
        if not 0 <= station.current <= 999:
            messages.append("The Current must be from 0 to 999.")
        if station.name not in served and not misspelt:
            messages.append(f"{quoted(station.name)} is on no route.")
        yield from (Fault("stations", row, message) for message in messages)


def _lines(data: NetworkData) -> Iterator[Fault]:
    run = {route.line for route in data.routes}
    taken: dict[str, str] = {}
    for row, line in enumerate(data.lines, 1):
        well_coded = re.fullmatch(rf"[A-Z0-9]{{1,{LONGEST_CODE}}}", line.code)
        names = (line.name, line.code) if well_coded and line.code != line.name else (line.name,)
        messages = list(_bad_spellings(names, line.aliases, taken))
        if not well_coded:
            messages.append(f"The code {quoted(line.code)} must be 1 to {LONGEST_CODE} capitals or digits.")
        elif line.code not in run:
            messages.append(f"Line {line.code} has no route.")
        if not re.fullmatch("#[0-9A-Fa-f]{6}", line.colour):
            messages.append(f"The colour {quoted(line.colour)} must be written like #0A9CDA.")
        yield from (Fault("lines", row, message) for message in messages)


def _routes(data: NetworkData, known: StationNames) -> Iterator[Fault]:
    codes = {line.code for line in data.lines}
    for row, route in enumerate(data.routes, 1):
        if route.line not in codes:
            yield Fault("routes", row, f"There is no line with the code {quoted(route.line)}.")
        for message in dict.fromkeys((*known.missing(*route.stations), *_breaks(route))):
            yield Fault("routes", row, message)


def _breaks(route: Route) -> Iterator[str]:
    stops = route.stops
    if len(route.stations) < 2:
        yield "A route needs at least two stations, with | between them."
    elif route.loop and len(route.stations) < 3:
        yield "A loop needs at least three stations."
    elif route.loop and route.stations[0] == route.stations[-1]:
        yield f"A loop joins its last station to its first, so leave out the last {quoted(stops[0])}."
    else:
        yield from (f"The route goes from {quoted(a)} to itself." for a, b in pairwise(stops) if a == b)
        for before, turn, after in zip(stops, stops[1:], stops[2:], strict=False):
            if before == after != turn:
                yield f"The route reverses at {quoted(turn)}. Split it in two there."


def _adjacent(data: NetworkData) -> dict[str, list[str]]:
    """Neighbours as far as the routes can be read, stepping over misspelt stations."""
    near: dict[str, list[str]] = {station.name: [] for station in data.stations}
    return near | neighbours(Route("", tuple(name for name in r.stops if name in near)) for r in data.routes)


def _disconnected(data: NetworkData) -> Iterator[Fault]:
    parts = pieces({name: near for name, near in _adjacent(data).items() if near})
    for part in parts[1:]:
        row = next(row for row, route in enumerate(data.routes, 1) if part[0] in route.stations)
        yield Fault(
            "routes",
            row,
            f"The map is in {len(parts)} pieces: no track joins the {len(part)} stations "
            f"around {quoted(part[0])} to {quoted(parts[0][0])}.",
        )


def _walkways(data: NetworkData, known: StationNames) -> Iterator[Fault]:
    seen = set()
    for row, walkway in enumerate(data.walkways, 1):
        ends = frozenset((walkway.station, walkway.to))
        yield from (Fault("walkways", row, text) for text in known.missing(walkway.station, walkway.to))
        if len(ends) == 1:
            yield Fault("walkways", row, "A walkway must join two different stations.")
        elif ends in seen:
            yield Fault("walkways", row, "This walkway is listed twice. One row serves both ways.")
        seen.add(ends)


def _starts(data: NetworkData, known: StationNames) -> Iterator[Fault]:
    near = _adjacent(data)
    wanted = [(quadrant, piece) for quadrant in get_args(Quadrant) for piece in get_args(Piece)]
    taken: set[str] = set()
    for row, start in enumerate(data.starts, 1):
        messages = list(known.missing(start.station, start.tourist)) or list(_misplaced(start, near, taken))
        if data.goal in (start.station, start.tourist):
            messages.append("No piece may start on the goal station.")
        if (start.quadrant, start.piece) in wanted:
            wanted.remove((start.quadrant, start.piece))
        else:
            messages.append(f"The {start.quadrant} {start.piece} is listed twice.")
        yield from (Fault("starts", row, message) for message in messages)
    if data.starts and wanted:
        missing = ", ".join(f"{quadrant} {piece}" for quadrant, piece in wanted)
        yield Fault(
            "starts", None, f"The Czech start table lacks: {missing}. Fill it in, or leave it all out."
        )


def _misplaced(start: Start, near: dict[str, list[str]], taken: set[str]) -> Iterator[str]:
    if start.tourist not in near[start.station]:
        yield f"The Tourist must start next to {start.station}, and {start.tourist} is not."
    yield from (f"Two pieces start at {name}." for name in (start.station, start.tourist) if name in taken)
    taken.update((start.station, start.tourist))
