"""Turns a layout into the tracks and station marks to be drawn, in pixels."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import median

from network.diagram.geometry import Box, Stroke, dogleg, dot, shifted, unit
from network.graph import Graph
from network.graph.layout import Layout, Position, Side

GRID = 10.0
LINE = 6.0
LANE = 7.0
RING = 9.0
GOAL_RING = 13.0
TICK = 10.0
BEND = 26.0
RIVER = 22.0

USUAL_HOP = 100.0
MAX_SPAN = 40_000.0

Place = Callable[[float, float], complex]


@dataclass(frozen=True)
class Hop:
    """One line's track between two neighbours."""

    line: str
    station: str
    to: str
    points: list[complex]
    shift: float


@dataclass(frozen=True)
class Call:
    """The end of a hop at a station, and the direction in which it leaves."""

    line: str
    point: complex
    heading: complex


@dataclass(frozen=True)
class Mark:
    """A station as drawn: `rings` for an interchange, a walkway's end or a `role`, and else ticks."""

    name: str
    centre: complex
    calls: list[Call]
    rings: list[Stroke]
    side: Side | None
    rows: int | None
    terminus: bool
    role: str

    @property
    def across(self) -> complex:
        return self.calls[0].heading * 1j

    @property
    def outline(self) -> list[Stroke]:
        """What a label must keep clear of."""
        return self.rings or [Stroke(call.point, call.point, TICK) for call in self.calls]


@dataclass(frozen=True)
class Placement:
    hops: list[Hop]
    marks: dict[str, Mark]
    walkways: list[tuple[complex, complex]]
    river: list[complex]

    def strokes(self) -> Iterator[Stroke]:
        """Everything drawn but the text, the station marks first."""
        for mark in self.marks.values():
            yield from dict.fromkeys(mark.outline)
        for hop in self.hops:
            yield from (Stroke(start, end, LINE / 2) for start, end in pairwise(hop.points))
        yield from (Stroke(start, end, LINE / 2) for start, end in self.walkways)
        yield from (Stroke(start, end, RIVER / 2) for start, end in pairwise(self.river))


def place_network(graph: Graph, layout: Layout) -> Placement:
    """The layout must be free of faults."""
    place = _scale(graph, layout)
    hops = list(_hops(graph, layout, place))
    calls = defaultdict(list)
    for hop in hops:
        for name, (end, near) in ((hop.station, hop.points[:2]), (hop.to, hop.points[:-3:-1])):
            calls[name].append(Call(hop.line, end, unit(near - end)))
    positions = {position.station: position for position in layout.positions}
    marks = {name: _mark(graph, name, calls[name], positions[name]) for name in graph.stations}
    walkways = [_walkway(marks[walkway.station], marks[walkway.to]) for walkway in graph.data.walkways]
    return Placement(hops, marks, walkways, [place(point.x, point.y) for point in layout.river])


def _scale(graph: Graph, layout: Layout) -> Place:
    """A layout on the usual grid keeps its size. Any other is scaled until its hops have room for names."""
    at = {position.station: complex(position.x, position.y) for position in layout.positions}
    hop = median(abs(at[name] - at[near]) for name in at for near in graph.neighbours(name))
    span = Box.around(at.values())
    # One that sets every name may have been enlarged for them.
    longest = 60 if all(position.label and position.rows for position in layout.positions) else 20
    scale = GRID if 5 <= hop <= longest else USUAL_HOP / max(hop, 1e-9)
    scale = min(scale, MAX_SPAN / max(span.width, span.height, 1e-9))
    return lambda x, y: complex(x, y) * scale


def _hops(graph: Graph, layout: Layout, place: Place) -> Iterator[Hop]:
    positions = {row.station: place(row.x, row.y) for row in layout.positions}
    platforms = {(row.station, row.line): place(row.x, row.y) for row in layout.platforms}
    tracks = {(row.line, *sorted((row.station, row.to))): row for row in layout.tracks}
    # Lanes are counted from the same side whichever way the names sort, or lines would swap at every station.
    west_first = {name: (point.real + point.imag / 3, name) for name, point in positions.items()}
    sharing = defaultdict(list)
    for name in graph.stations:
        for near, line in graph.segments(name):
            if west_first[name] < west_first[near]:
                sharing[name, near].append(line)
    for ends, lines in sharing.items():
        given = {line: tracks.get((line, *sorted(ends))) for line in lines}
        for lane, (line, track) in enumerate(given.items()):
            station, to = (track.station, track.to) if track else ends
            start, end = (platforms.get((name, line), positions[name]) for name in (station, to))
            bends = [place(*bend) for bend in track.bends] if track else []
            shift = track.shift if track else 0 if any(given.values()) else lane - (len(lines) - 1) / 2
            points = _trimmed([start, *bends, end]) if bends else [start, *dogleg(start, end), end]
            yield Hop(line, station, to, shifted(points, shift * LANE), shift * LANE)


def _trimmed(points: list[complex]) -> list[complex]:
    """A bend beside a station is where the track ends, which lets a line change lane between stations."""
    for end, beside in ((0, 1), (-1, -2)):
        if len(points) > 2 and abs(points[end] - points[beside]) <= 2 * LANE + 0.1:
            del points[end]
    return points


def _mark(graph: Graph, name: str, calls: list[Call], position: Position) -> Mark:
    groups = _groups(list(dict.fromkeys(call.point for call in calls)))
    role = {graph.meridian: "meridian", graph.goal: "goal"}.get(name, "")
    rings = [_ring(group, GOAL_RING if role else RING) for group in groups]
    centre = (rings[0].start + rings[0].end) / 2
    if not (name in graph.interchanges or graph.walkways(name) or role or len(rings) > 1):
        rings = []
    return Mark(name, centre, calls, rings, position.label, position.rows, name in graph.termini, role)


def _groups(points: list[complex]) -> list[list[complex]]:
    """The points that are near enough to share a ring, the largest group first."""
    groups: list[list[complex]] = []
    for point in points:
        near = [group for group in groups if any(abs(point - other) <= 2.1 * LANE for other in group)]
        groups = [group for group in groups if group not in near]
        groups.append([point, *(other for group in near for other in group)])
    return sorted(groups, key=len, reverse=True)


def _ring(points: list[complex], radius: float) -> Stroke:
    """A ring drawn out along points in a row, or a larger round one about any others."""
    start, end = max(combinations([*points, points[0]], 2), key=lambda ends: abs(ends[0] - ends[1]))
    normal = unit(end - start) * 1j
    if abs(end - start) > 1 and all(abs(dot(point - start, normal)) < 1 for point in points):
        return Stroke(start, end, radius)
    centre = sum(Box.around(points).corners) / 2
    return Stroke(centre, centre, radius + 0.8 * max(abs(point - centre) for point in points))


def _walkway(one: Mark, other: Mark) -> tuple[complex, complex]:
    ends = ((a.point, b.point) for a in one.calls for b in other.calls)
    return min(ends, key=lambda pair: abs(pair[0] - pair[1]))
