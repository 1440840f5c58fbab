"""The facts that the games need and no feed has: zones, Currents, shops, a Meridian and the Czech starts."""

import math
from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import get_args

from msgspec.structs import replace

from network.graph import Fault, Graph, NetworkError
from network.graph.errors import quoted
from network.graph.layout import Layout
from network.graph.rows import NetworkData, Piece, Quadrant, Start, Station
from network.importing.outline import Outline, metres

ZONE_EDGES = (0.2, 0.45, 0.63, 0.78, 0.9)
"""The share of the stations that lie within each zone, much as in London."""
STATIONS_TO_A_CURRENT = 4
SHARE_WITH_SHOPS = 0.2
FEWEST_FOR_CZECH = 60
BUSKER_JUMP = 3


def fill_in(bare: NetworkData, outline: Outline, goal: str) -> NetworkData:
    """`bare` is checked, but its goal, Meridian and stations' facts are placeholders."""
    graph, places = Graph(bare), outline.places
    centre = min(graph.stations, key=lambda name: sum(graph.hops_from(name).values()))
    hops = graph.hops_from(centre)
    goal = _find(graph, goal) if goal.strip() else _quiet_station_near(graph, hops, outline)
    has_places = all(name in places for name in hops)
    outward = (
        sorted(hops, key=lambda name: metres(places[centre], places[name])) if has_places else list(hops)
    )
    busiest = sorted(hops, key=lambda name: -len(graph.neighbours(name)) - 2 * (name in graph.termini))
    shops = outline.main_line or set(busiest[: math.ceil(SHARE_WITH_SHOPS * len(hops))])
    stations = [
        Station(
            name, (1 + bisect(ZONE_EDGES, rank / len(hops)),), rank // STATIONS_TO_A_CURRENT, name in shops
        )
        for rank, name in enumerate(outward)
    ]
    meridian = next(name for name in hops if name != goal)
    outline.note(f"Zones and Currents are ours, by distance from {centre}. The Meridian is {meridian}.")
    return replace(
        bare, goal=goal, meridian=meridian, stations=tuple(sorted(stations, key=lambda each: each.name))
    )


def _find(graph: Graph, typed: str) -> str:
    reading = graph.read_station(typed)
    if reading.match:
        return reading.match
    advice = f" Is it {' or '.join(reading.names[:5])}?" if reading.names else ""
    raise NetworkError([Fault("The goal", None, f"No one station is called {quoted(typed)}.{advice}")])


def _quiet_station_near(graph: Graph, hops: Mapping[str, int], outline: Outline) -> str:
    """Like Mornington Crescent: a plain stop a little way from the centre."""
    goal = min(hops, key=lambda name: (len(graph.neighbours(name)) != 2, abs(hops[name] - 3)))
    outline.note(f"No goal was named, so it is {goal}.")
    return goal


def with_starts(data: NetworkData, layout: Layout) -> NetworkData:
    """Each army starts at the far ends of a quarter of the map. A map too small for that gets none."""
    graph = Graph(data)
    starts = tuple(_starts(graph, layout)) if len(data.stations) >= FEWEST_FOR_CZECH else ()
    if len(starts) < len(get_args(Quadrant)) * len(get_args(Piece)):
        return data
    # An Inspector gets a Current that no other piece starts on, or it could give check before anyone moved.
    held = {graph.stations[name].current for start in starts for name in (start.station, start.tourist)}
    free = sorted({station.current for station in data.stations} - held, reverse=True)
    inspectors = (start.station for start in starts if start.piece == "Inspector")
    currents = dict(zip(inspectors, chain(free, count(max(held) + 1)), strict=False))
    stations = tuple(replace(each, current=currents.get(each.name, each.current)) for each in data.stations)
    return replace(data, stations=stations, starts=starts)


def _starts(graph: Graph, layout: Layout) -> Iterator[Start]:
    hops, spots = graph.hops_from(graph.meridian), {each.station: each for each in layout.positions}
    middle = spots[graph.meridian]
    clockwise = sorted(
        hops, key=lambda name: math.atan2(spots[name].x - middle.x, middle.y - spots[name].y) % math.tau
    )
    taken, size = {graph.goal, graph.meridian}, len(clockwise) / 4
    commuters: list[str] = []
    for piece in get_args(Piece):
        for place, quadrant in enumerate(get_args(Quadrant)):
            quarter = clockwise[round(place * size) : round((place + 1) * size)]
            for station in sorted(quarter, key=lambda name: (name not in graph.termini, -hops[name])):
                tourist = min(graph.neighbours(station), key=hops.__getitem__)
                rivals = commuters[:place] + commuters[place + 1 :]
                if taken & {station, tourist} or any(
                    graph.hops(rival, station) <= BUSKER_JUMP for rival in rivals
                ):
                    continue
                taken |= {station, tourist}
                commuters += [station] * (piece == "Commuter")
                yield Start(quadrant, piece, station, tourist)
                break
