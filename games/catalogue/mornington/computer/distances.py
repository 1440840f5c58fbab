"""Quick estimates of who can get where, and in how many turns.

A set of stations is an integer with one bit for each. The estimates ignore Blocks, and the rule that a ride
visits no station twice; the engine is asked whenever the exact answer matters.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_

from games.catalogue.mornington.rules.house import TOP_LV
from network.graph import Graph

FAR = 12
"""No estimate is more turns than this."""
Hop = tuple[str, str, str]
LVS = range(TOP_LV + 1)
TurnCounts = bytes
"""How many turns from each station's place: a row for each LV, end to end."""


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def places(stations: int) -> list[int]:
    found = []
    while stations:
        found.append(stations.bit_length() - 1)
        stations ^= 1 << found[-1]
    return found


class Distances:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.bit = {station: 1 << place for place, station in enumerate(graph.stations)}
        self.ends = self._ride_ends()
        """From each station, at each LV, where a ride can end."""
        self.passes: dict[str, list[int]] = {
            station: list(accumulate(ends, or_)) for station, ends in self.ends.items()
        }
        self.shut = self.bits(station for station in graph.stations if not graph.open_lines_at(station))
        self.tunnels = {
            station: self.bits(graph.same_current(station)) & ~self.shut for station in graph.stations
        }
        self.place = {station: place for place, station in enumerate(graph.stations)}
        self._starts = {False: self._reversed(self.ends), True: self._reversed(self.passes)}
        self._turn_counts: dict[tuple[str, bool, int], TurnCounts] = {}

    def bits(self, stations: Iterable[str | None]) -> int:
        return union(self.bit[station] for station in stations if station)

    def turns(self, start: str, lv: int, target: str, passing: bool = False, top_lv: int = TOP_LV) -> int:
        """How long it takes to end at the target, or to pass it, with only the free change of LV."""
        key = (target, passing, top_lv)
        if key not in self._turn_counts:
            self._turn_counts[key] = self._count_turns(*key)
        return self._turn_counts[key][lv * len(self.place) + self.place[start]]

    def _count_turns(self, target: str, passing: bool, top_lv: int) -> TurnCounts:
        counts = [bytearray([FAR]) * len(self.bit) for _ in LVS]
        known, aims, starts = [0 for _ in LVS], [[self.place[target]] for _ in LVS], self._starts[passing]
        for turn in range(1, FAR):
            found = [0 for _ in LVS]
            for lv in range(1, top_lv + 1):
                near = union(starts[lv][aim] for aim in aims[lv])
                for before in LVS[lv - 1 : None if lv == top_lv else lv + 2]:
                    found[before] |= near & ~known[before]
            aims, starts = [places(each) for each in found], self._starts[False]
            for lv in LVS:
                known[lv] |= found[lv]
                for place in aims[lv]:
                    counts[lv][place] = turn
        return b"".join(counts)

    def _reversed(self, rides: dict[str, list[int]]) -> list[list[int]]:
        """At each LV, for each station's place, where those rides to it start."""
        starts = [[0] * len(self.bit) for _ in LVS]
        for station, ends in rides.items():
            for lv in LVS:
                for place in places(ends[lv]):
                    starts[lv][place] |= self.bit[station]
        return starts

    def _ride_ends(self) -> dict[str, list[int]]:
        graph = self.graph
        onward: dict[Hop, list[tuple[int, Hop]]] = defaultdict(list)
        for station in graph.stations:
            for ride in (ride for level in graph.rides_up_to(station, 3) for ride in level):
                if len(ride.lines) == 2:
                    a, b, c = ride.path
                    onward[a, b, ride.lines[0]].append((ride.steps - 1, (b, c, ride.lines[1])))
        hops = [(station, end, line) for station in graph.stations for end, line in graph.segments(station)]
        ends = {hop: [0, self.bit[hop[1]]] for hop in hops}
        for lv in range(2, TOP_LV + 1):
            for hop in hops:
                further = union(ends[then][lv - steps] for steps, then in onward[hop])
                ends[hop].append(self.bit[hop[1]] if hop[1] in graph.termini else further)
        return {
            station: [
                union(ends[station, end, line][lv] for end, line in graph.segments(station)) & ~bit
                for lv in range(TOP_LV + 1)
            ]
            for station, bit in self.bit.items()
        }


@lru_cache(maxsize=4096)
def shunt_speeds(graph: Graph, start: str, end: str) -> frozenset[int]:
    """The LVs at which a shunt from one station can end at the other."""
    exact = {run.steps for run in graph.runs(start) if run.end == end}
    return frozenset(range(min(exact), TOP_LV + 1) if exact and end in graph.termini else exact)


@lru_cache(maxsize=16)
def distances_of(graph: Graph) -> Distances:
    return Distances(graph)
