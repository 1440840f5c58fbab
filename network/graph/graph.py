"""The immutable graph that the games are played on."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from types import MappingProxyType

from network.graph.names import Names, Reading, line_names, station_names
from network.graph.rows import Line, NetworkData, Start, Station
from network.graph.segments import (
    Ride,
    Segment,
    build_segments,
    open_segments,
    rides_by_steps,
    runs_from,
    shunts_from,
    station_bits,
)
from network.graph.spelling import UNMARKED_WORD, WORD

NONE: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A network's stations and lines, and the searches that the rules need. Equal and hashable by identity.

    Stations go by full name and lines by code. In every search, `blocked` stations may not be entered, and
    `stops` may be ended at but not passed; neither applies to the start. `data` must already be checked.
    """

    data: NetworkData
    _word: re.Pattern[str] = WORD
    closed: frozenset[str] = NONE
    """Stations that no ride, run or shunt enters, though one may leave. Distances ignore closures."""
    closed_lines: frozenset[str] = NONE

    def __repr__(self) -> str:
        return f"<Graph {self.name}>"

    def __reduce__(self) -> tuple[type["Graph"], tuple[object, ...]]:
        return Graph, (self.data, self._word, self.closed, self.closed_lines)

    def __deepcopy__(self, memo: object) -> "Graph":
        return self

    @property
    def name(self) -> str:
        return self.data.name

    @property
    def goal(self) -> str:
        """The network's Mornington Crescent."""
        return self.data.goal

    @property
    def meridian(self) -> str:
        return self.data.meridian

    @cached_property
    def stations(self) -> Mapping[str, Station]:
        """In order of name, so that a draw does not depend on the order of a file's rows."""
        return MappingProxyType({s.name: s for s in sorted(self.data.stations, key=lambda s: s.name)})

    @cached_property
    def lines(self) -> Mapping[str, Line]:
        """In the order of the lines, which breaks ties between rides."""
        return MappingProxyType({line.code: line for line in self.data.lines})

    @cached_property
    def starts(self) -> Mapping[str, tuple[Start, ...]]:
        """The Czech start table by quadrant. Empty if the network has none."""
        rows = self.data.starts
        return MappingProxyType(
            {r.quadrant: tuple(s for s in rows if s.quadrant == r.quadrant) for r in rows}
        )

    @cached_property
    def termini(self) -> frozenset[str]:
        """The stations with one neighbour."""
        return frozenset(name for name, near in self._neighbours.items() if len(near) == 1)

    @cached_property
    def gold_termini(self) -> frozenset[str]:
        """The termini at which setting off earns Gold."""
        return frozenset(name for name in self.termini if not self.stations[name].no_gold)

    @cached_property
    def interchanges(self) -> frozenset[str]:
        """The stations where two lines meet or part, and do not merely run side by side."""
        return frozenset(
            name
            for name in self.stations
            if len({self.neighbours(name, line) for line in self.lines_at(name)}) > 1
        )

    def lines_at(self, station: str) -> tuple[str, ...]:
        return self._lines_at[station]

    def open_lines_at(self, station: str) -> tuple[str, ...]:
        """Those on which a piece may arrive: none at a closed station."""
        lines = () if station in self.closed else self._lines_at[station]
        return tuple(line for line in lines if line not in self.closed_lines) if self.closed_lines else lines

    def closing(self, stations: Collection[str], lines: Collection[str]) -> "Graph":
        """This network with those closed. It is another graph, so it shares no cache that is keyed by one."""
        return _closing(self, frozenset(stations), frozenset(lines)) if stations or lines else self

    def neighbours(self, station: str, line: str | None = None) -> tuple[str, ...]:
        """The stations one hop away, on any line or on the one given, in order of name."""
        if line is None:
            return self._neighbours[station]
        return tuple(segment.end for segment in self._leaving[station] if segment.line == line)

    def segments(self, station: str) -> tuple[tuple[str, str], ...]:
        """Each (neighbour, line) by which one can leave."""
        return tuple((segment.end, segment.line) for segment in self._open[station])

    def runs_through(self, before: str, station: str, after: str, line: str) -> bool:
        """Whether the line passes these three in a row without reversing."""
        arrivals = (s for s in self._leaving[before] if (s.end, s.line) == (station, line))
        return any(onward.end == after for arrival in arrivals for onward in arrival.onward)

    def walkways(self, station: str) -> tuple[str, ...]:
        return self._walkways.get(station, ())

    def same_current(self, station: str) -> tuple[str, ...]:
        """Where a Charge Tunnel leads: every other station with this one's Current."""
        return tuple(name for name in self._by_current[self.stations[station].current] if name != station)

    def rides(
        self, start: str, steps: int, blocked: Collection[str] = NONE, stops: Collection[str] = NONE
    ) -> list[Ride]:
        """Every ride of exactly `steps`, and every shorter one that ends at a terminus."""
        return self.rides_up_to(start, steps, blocked, stops)[-1] if steps > 0 else []

    def rides_up_to(
        self, start: str, steps: int, blocked: Collection[str] = NONE, stops: Collection[str] = NONE
    ) -> list[list[Ride]]:
        """`rides` for every length in one pass: item n holds the rides open to a piece with LV n."""
        termini = self.termini
        barred = sum(self._bits[name] for name in {start, *blocked} if name in self._bits)
        levels = rides_by_steps(self._open[start], steps, barred, stops)
        early: list[Ride] = []
        for level in levels:
            arrived = [ride for ride in level if ride.path[-1] in termini]
            level += early
            early += arrived
        return levels

    def preference(self, ride: Ride) -> tuple[int, list[int], tuple[str, ...], tuple[str, ...]]:
        """A sort key: fewest changes first, with ties broken by line order and then station name."""
        ranks = [self._line_ranks[line] for line, _ in groupby(ride.lines)]
        return len(ranks), ranks, ride.changes, ride.path

    def runs(
        self,
        start: str,
        blocked: Collection[str] = NONE,
        stops: Collection[str] = NONE,
        line: str | None = None,
    ) -> list[Ride]:
        """Every run of any length along one line, shortest first: a Driver's Moves."""
        first = [segment for segment in self._open[start] if line in (None, segment.line)]
        return list(runs_from(first, blocked, stops))

    def shunts(self, start: str, hops: int) -> list[Ride]:
        """Every run of exactly `hops` along one line, or of fewer to a terminus. Nothing blocks it."""
        return list(shunts_from(self._open[start], hops, self.termini))

    def hops_from(self, start: str, blocked: Collection[str] = NONE) -> Mapping[str, int]:
        """The fewest hops to each station that can be reached, nearest first. Walkways do not count."""
        return self._distances(start, blocked) if blocked else _hops_from(self, start)

    def hops(self, start: str, end: str) -> int:
        return self.hops_from(start)[end]

    def at_hops(self, start: str, hops: int) -> tuple[str, ...]:
        """Where a Straddle lands: the stations whose shortest way is exactly `hops`, in order of name."""
        return tuple(sorted(name for name, away in self.hops_from(start).items() if away == hops))

    @cached_property
    def ignoring_marks(self) -> "Graph":
        """This network with names compared as in rules version 1, which ignores vowel signs and voicing.

        If only those marks tell two names apart, they still count: no earlier release took such a network.
        """
        graph = Graph(self.data, UNMARKED_WORD)
        return graph if graph._station_names.all_distinct and graph._line_names.all_distinct else self

    def read_station(self, typed: str) -> Reading:
        return self._station_names.read(typed)

    def find_station(self, typed: str) -> str | None:
        """The match that `read_station` would give, if any, without the cost of looking for suggestions."""
        return self._station_names.find(typed)

    def read_line(self, typed: str) -> Reading:
        """Read a line's code or name. The reading holds codes."""
        return self._line_names.read(typed)

    def find_line(self, typed: str) -> str | None:
        return self._line_names.find(typed)

    def _distances(self, start: str, blocked: Collection[str]) -> Mapping[str, int]:
        hops = {start: 0}
        front = [start]
        for station in front:
            for near in self._neighbours[station]:
                if near not in hops and near not in blocked:
                    hops[near] = hops[station] + 1
                    front.append(near)
        return MappingProxyType(hops)

    @cached_property
    def _leaving(self) -> dict[str, list[Segment]]:
        return build_segments(self.data)

    @cached_property
    def _open(self) -> dict[str, list[Segment]]:
        if not (self.closed or self.closed_lines):
            return self._leaving
        return open_segments(self.data, self.closed, self.closed_lines)

    @cached_property
    def _bits(self) -> dict[str, int]:
        return station_bits(self.data)

    @cached_property
    def _neighbours(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(sorted({s.end for s in leaving})) for name, leaving in self._leaving.items()}

    @cached_property
    def _lines_at(self) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple(dict.fromkeys(s.line for s in leaving)) for name, leaving in self._leaving.items()
        }

    @cached_property
    def _line_ranks(self) -> dict[str, int]:
        return {code: rank for rank, code in enumerate(self.lines)}

    @cached_property
    def _walkways(self) -> dict[str, tuple[str, ...]]:
        walks = defaultdict(list)
        for walkway in self.data.walkways:
            walks[walkway.station].append(walkway.to)
            walks[walkway.to].append(walkway.station)
        return {name: tuple(sorted(ends)) for name, ends in walks.items()}

    @cached_property
    def _by_current(self) -> dict[int, list[str]]:
        groups = defaultdict(list)
        for station in self.stations.values():
            groups[station.current].append(station.name)
        return groups

    @cached_property
    def _station_names(self) -> Names:
        serving = {name: [self.lines[code] for code in self.lines_at(name)] for name in self.stations}
        return station_names(self.stations.values(), serving, self._word)

    @cached_property
    def _line_names(self) -> Names:
        return line_names(self.data.lines, self._word)


# Keeping every station's would take memory in proportion to the square of a network's size.
@lru_cache(maxsize=256)
def _hops_from(graph: Graph, start: str) -> Mapping[str, int]:
    return graph._distances(start, NONE)


@lru_cache(maxsize=32)
def _closing(graph: Graph, stations: frozenset[str], lines: frozenset[str]) -> Graph:
    return Graph(graph.data, graph._word, stations, lines)
