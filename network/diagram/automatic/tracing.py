"""Turns a finished sketch into a layout, as yet with no sides for its names."""

from itertools import groupby, pairwise

from network.diagram.automatic.grid import CELL
from network.diagram.automatic.lanes import Hop, Lanes
from network.diagram.automatic.sketch import Course, Sketch
from network.diagram.placement import GRID
from network.graph import Graph
from network.graph.layout import Layout, Position, Track


def trace(graph: Graph, sketch: Sketch, enlarged: float) -> Layout:
    crossings = _crossings(sketch)
    at = dict(sketch.nodes)
    bends: dict[Hop, list[complex]] = {}
    for number, chain in enumerate(sketch.chains):
        if chain.lines:
            course, start = sketch.courses[number], sketch.nodes[chain.stations[0]]
            stops = _evened(course, start, crossings)
            for name, (_, point) in zip(chain.stations[1:-1], stops[1:-1], strict=True):
                at[name] = start + point
            for hop, ((first, _), (last, _)) in zip(pairwise(chain.stations), pairwise(stops), strict=True):
                bends[hop] = [start + corner for corner in course.shape.corners[first + 1 : last + 1]]
    headings = {}
    for (station, to), via in bends.items():
        path = [at[station], *via, at[to]]
        headings[station, to], headings[to, station] = path[1] - path[0] or 1, path[-2] - path[-1] or 1
    lanes = Lanes(graph, headings)
    tracks = [
        (line, hop, shift, via) for hop, via in bends.items() for line, shift in lanes.shifts(hop).items()
    ]
    return _layout(_distinct({name: at[name] for name in graph.stations}), tracks, enlarged)


def _crossings(sketch: Sketch) -> set[complex]:
    seen: set[complex] = set()
    crossings = set()
    for number, course in sketch.courses.items():
        start = sketch.nodes[sketch.chains[number].stations[0]]
        points = {start + spot[3] for spot in course.shape.spots}
        crossings |= seen & points
        seen |= points
    return crossings


def _evened(course: Course, start: complex, crossings: set[complex]) -> list[tuple[int, complex]]:
    """The leg and the place of each station, evenly spaced between one bend or crossing and the next."""
    shape, stretch = course.shape, 0
    found = [(0, stretch, 0j)]
    for number, (_, leg, _, point) in enumerate(shape.spots):
        stretch += start + point in crossings
        if number in course.stops:
            found.append((leg, stretch, point))
    found.append((len(shape.legs) - 1, stretch, shape.corners[-1]))
    stops = []
    for (leg, _), group in groupby(found, lambda stop: stop[:2]):
        points = [stop[2] for stop in group]
        step = (points[-1] - points[0]) / max(len(points) - 1, 1)
        stops += [(leg, points[0] + step * count) for count in range(len(points))]
    return stops


def _distinct(at: dict[str, complex]) -> dict[str, complex]:
    """A tangle may leave two stations at one point, which no layout may have."""
    taken: dict[complex, str] = {}
    for name, point in at.items():
        while (near := complex(round(point.real * 10), round(point.imag * 10))) in taken:
            point = at[name] = point + 0.3
        taken[near] = name
    return at


def _layout(
    at: dict[str, complex], tracks: list[tuple[str, Hop, float, list[complex]]], enlarged: float
) -> Layout:
    def placed(cells: complex) -> tuple[float, float]:
        point = cells * enlarged * CELL / GRID
        return round(point.real, 2) + 0.0, round(point.imag, 2) + 0.0

    return Layout(
        positions=tuple(Position(name, *placed(point)) for name, point in at.items()),
        tracks=tuple(
            Track(line, *hop, shift, tuple("{:.10g} {:.10g}".format(*placed(bend)) for bend in via))
            for line, hop, shift, via in tracks
            if shift or via
        ),
    )
