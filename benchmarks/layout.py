"""The automatic layout, on an invented city that has more interchanges than London or Paris."""

import cmath
import random
import time

from benchmarks.figures import Figure
from network.diagram.automatic import crowded_names, lay_out
from network.graph import Graph
from network.graph.rows import Line, NetworkData, Route, Station


def measure(rig):
    graph, places = city(rig.scale.stations)
    for name, given in (("with", places), ("without", None)):
        began = time.process_time()
        layout = lay_out(graph, given)
        seconds, crowded = time.process_time() - began, len(crowded_names(graph, layout))
        yield Figure(
            f"{len(graph.stations)} stations, {name} coordinates",
            f"{seconds:.0f} s, {len(graph.interchanges)} interchanges, {crowded} names touch",
            "under 60 s, none",
            seconds < 60 and not crowded,
        )


def city(size):
    """Curved lines across a centre, which share a station where they pass close to one."""
    chance, radius = random.Random(1), (size / 400) ** 0.5
    places, routes = {}, []
    while len(places) < size:
        way, bend = cmath.rect(1, chance.uniform(0, cmath.tau)), chance.uniform(-0.03, 0.03) / radius
        # Every line passes through a station that is already there, so the map is in one piece.
        through = chance.choice([at for at in places.values() if abs(at) < 6 * radius] or [0j])
        stops = []
        for step in range(-chance.randint(9, 16), chance.randint(9, 16)):
            along = step * (0.6 + 0.02 * abs(step))
            stops.append(_station_at(through + way * complex(along, bend * along**2), places, chance))
        routes.append(Route(f"L{len(routes)}", tuple(dict.fromkeys(stops))))
    first = next(iter(places))
    stations = tuple(Station(name, (1,), 0) for name in places)
    lines = tuple(Line(route.line, route.line, "#336699") for route in routes)
    data = NetworkData("City", first, first, stations, lines, tuple(routes))
    return Graph(data), {name: (at.real, at.imag) for name, at in places.items()}


def _station_at(point, places, chance):
    nearest = min(places, key=lambda name: abs(places[name] - point), default=None)
    if nearest and abs(places[nearest] - point) < 0.35:
        return nearest
    name = (
        f"{chance.choice(['North', 'Old', 'Saint Mary'])} {chance.choice(['Road', 'Gardens'])} {len(places)}"
    )
    places[name] = point
    return name
