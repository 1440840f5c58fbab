"""Joins the routes of a line that is listed one hop to a row. Stored networks are never joined again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from network.graph.adjacency import neighbours
from network.graph.errors import Fault
from network.graph.rows import NetworkData, Route

MOST_NAMED = 10


def join_hops(data: NetworkData) -> NetworkData:
    """Checked data, with each line that has only two-station routes joined wherever it does not fork."""
    routes = joined_routes(data.routes)
    return data if len(routes) == len(data.routes) else replace(data, routes=tuple(routes))


def joined_routes(given: Sequence[Route]) -> list[Route]:
    unchanged = {route.line for route in given if len(route.stations) > 2}
    routes = [route for route in given if route.line in unchanged]
    for line, near in _neighbours(given).items():
        if line not in unchanged:
            routes += _joined(line, near)
    return routes


def gap_notes(data: NetworkData) -> Iterator[Fault]:
    """A note for each line whose routes meet at a station that none of them passes through."""
    passed = {(route.line, name) for route in data.routes for name in route.stops[1:-1]}
    for line, near in _neighbours(data.routes).items():
        if gaps := [name for name in near if len(near[name]) > 1 and (line, name) not in passed]:
            names = ", ".join(gaps[:MOST_NAMED]) + (" and others" if len(gaps) > MOST_NAMED else "")
            advice = "If one should, list the whole of its run in one row."
            yield Fault("routes", None, f"No train on line {line} runs through {names}. {advice}")


def _neighbours(routes: Sequence[Route]) -> dict[str, dict[str, list[str]]]:
    """By line and station, in the order of the rows."""
    lines = defaultdict(list)
    for route in routes:
        lines[route.line].append(route)
    return {line: neighbours(own) for line, own in lines.items()}


def _joined(line: str, near: dict[str, list[str]]) -> Iterator[Route]:
    used: set[frozenset[str]] = set()
    # Ends and forks come first, so whatever is left after them is a loop.
    for start in sorted(near, key=lambda name: len(near[name]) == 2):
        for second in near[start]:
            if frozenset((start, second)) in used:
                continue
            path = [start, second]
            while path[-1] != start and len(near[path[-1]]) == 2:
                path.append(next(name for name in near[path[-1]] if name != path[-2]))
            used.update(map(frozenset, pairwise(path)))
            loop = len(near[start]) == 2
            yield Route(line, tuple(path[:-1] if loop else path), loop)
