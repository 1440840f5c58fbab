"""Which stations some routes join, for checks and imports that have no `Graph` yet."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from network.graph.rows import Route


def neighbours(routes: Iterable[Route]) -> dict[str, list[str]]:
    """Each station's, in the order of the rows."""
    near: dict[str, dict[str, None]] = {}
    for route in routes:
        for pair in pairwise(route.stops):
            for one, other in (pair, pair[::-1]):
                near.setdefault(one, {})[other] = None
    return {name: list(others) for name, others in near.items()}


def ways_from(start: str, near: Mapping[str, list[str]]) -> dict[str, str]:
    """Each station that can be reached, nearest first, with the one before it on a shortest way."""
    before, front = {start: start}, [start]
    for station in front:
        for other in near[station]:
            if other not in before:
                before[other] = station
                front.append(other)
    return before


def pieces(near: Mapping[str, list[str]]) -> list[list[str]]:
    """The parts of the map that no track joins, the largest first."""
    found, seen = [], set[str]()
    for station in near:
        if station not in seen:
            found.append(list(ways_from(station, near)))
            seen.update(found[-1])
    return sorted(found, key=len, reverse=True)
