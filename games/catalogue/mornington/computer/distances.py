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
TurnCounts = dict[str, bytes]
"""From each station, at each LV, how many turns."""


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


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
        self._turn_counts = lru_cache(maxsize=128)(self._count_turns)
        self._rows: dict[bytes, bytes] = {}
        """Few rows differ, and sharing them saves most of the counts' memory."""

    def bits(self, stations: Iterable[str | None]) -> int:
        return union(self.bit[station] for station in stations if station)

    def turns(self, target: str, passing: bool = False, top_lv: int = TOP_LV) -> TurnCounts:
        """How long it takes to end at the target, or to pass it, with only the free change of LV."""
        return self._turn_counts(target, passing, top_lv)

    def _count_turns(self, target: str, passing: bool, top_lv: int) -> TurnCounts:
        turns = {station: [FAR] * (TOP_LV + 1) for station in self.bit}
        aims, rides = [self.bit[target]] * (TOP_LV + 1), self.passes if passing else self.ends
        for turn in range(1, FAR):
            found = [0] * (TOP_LV + 2)
            for station, ends in rides.items():
                for lv in range(1, top_lv + 1):
                    if ends[lv] & aims[lv]:
                        row = turns[station]
                        for before in range(lv - 1, TOP_LV + 1 if lv == top_lv else lv + 2):
                            if row[before] == FAR:
                                row[before] = turn
                                found[before] |= self.bit[station]
            if not any(found):
                break
            aims, rides = found, self.ends
        return {station: self._rows.setdefault(bytes(row), bytes(row)) for station, row in turns.items()}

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
