"""Where a piece could go on an empty map. Worked out once and cached; obstacles are applied afterwards."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property, lru_cache

from games.catalogue.mornington.rules.house import TOP_LV
from network.graph import Graph, Ride

SHORT_RIDE = 6


class Reach:
    """A set of rides from one station, by where and on which line they end."""

    def __init__(self, graph: Graph, rides: Iterable[Ride]) -> None:
        self._graph = graph
        self._rides = rides
        self._best: dict[tuple[str, str], Ride] = {}

    @cached_property
    def ends(self) -> dict[str, dict[str, list[Ride]]]:
        ends: dict[str, dict[str, list[Ride]]] = {}
        for ride in self._rides:
            try:
                ends[ride.path[-1]][ride.lines[-1]].append(ride)
            except KeyError:
                ends.setdefault(ride.path[-1], {})[ride.lines[-1]] = [ride]
        return ends

    def best(self, station: str, line: str, obstacles: Set[str]) -> Ride | None:
        """The preferred ride there that passes no obstacle."""
        rides = self.ends[station][line]
        best = self._best.get((station, line))
        if best is None:
            best = self._best[station, line] = self._preferred(rides)
        if not obstacles or is_clear(best, obstacles):
            return best
        clear = [ride for ride in rides if is_clear(ride, obstacles)]
        return self._preferred(clear) if clear else None

    def all_to(self, station: str) -> list[Ride]:
        return [ride for rides in self.ends.get(station, {}).values() for ride in rides]

    def fitting(self, station: str, line: str, via: Sequence[str], obstacles: Set[str]) -> Iterator[Ride]:
        """The rides that fit an order, the preferred one first. The rest are sorted only if asked for."""
        rides = self.ends.get(station, {}).get(line, []) if line else self.all_to(station)
        if via or obstacles:
            rides = [ride for ride in rides if is_clear(ride, obstacles) and passes(ride, via)]
        if rides:
            yield self._preferred(rides)
            yield from sorted(rides, key=self._graph.preference)[1:]

    def _preferred(self, rides: list[Ride]) -> Ride:
        if len(rides) == 1:
            return rides[0]
        # Counting changes is far cheaper than the whole preference, and leaves few ties.
        fewest = min([ride.steps - len(ride.lines) for ride in rides])
        tied = [ride for ride in rides if ride.steps - len(ride.lines) == fewest]
        return tied[0] if len(tied) == 1 else min(tied, key=self._graph.preference)


def is_clear(ride: Ride, obstacles: Set[str]) -> bool:
    return obstacles.isdisjoint(ride.path[1:-1])


def passes(ride: Ride, via: Sequence[str]) -> bool:
    """Whether the ride passes these stations in this order."""
    passed = iter(ride.path[1:-1])
    return all(station in passed for station in via)


def rides(graph: Graph, start: str, steps: int) -> Reach:
    return (_short_rides if steps <= SHORT_RIDE else _long_rides)(graph, start)[steps]


@lru_cache(maxsize=64)
def _short_rides(graph: Graph, start: str) -> list[Reach]:
    return [Reach(graph, level) for level in graph.rides_up_to(start, SHORT_RIDE)]


# The long rides from a central station take most of a megabyte, so few are kept.
@lru_cache(maxsize=4)
def _long_rides(graph: Graph, start: str) -> list[Reach]:
    return [Reach(graph, level) for level in graph.rides_up_to(start, TOP_LV)]


@lru_cache(maxsize=256)
def jumps(graph: Graph, start: str, ends: tuple[str, ...]) -> Reach:
    return Reach(graph, [Ride((start, end), (line,), 0) for end in ends for line in graph.open_lines_at(end)])


@lru_cache(maxsize=8)
def first_moves(graph: Graph) -> Reach:
    return Reach(
        graph, [Ride((end,), (line,), 0) for end in graph.stations for line in graph.open_lines_at(end)]
    )


@lru_cache(maxsize=2048)
def at_hops(graph: Graph, start: str, hops: int) -> tuple[str, ...]:
    return graph.at_hops(start, hops)


@lru_cache(maxsize=256)
def termini_near(graph: Graph, start: str, hops: int) -> tuple[str, ...]:
    """Those that pay Gold and are no further than this."""
    return tuple(end for end in sorted(graph.gold_termini) if graph.hops(start, end) <= hops)


def forget() -> None:
    """Empty the caches of rides, so that a benchmark can time a process's first sight of a station."""
    _short_rides.cache_clear()
    _long_rides.cache_clear()
