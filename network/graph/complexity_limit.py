"""Limits on a network's complexity, which keep a player's Moves quick to list."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from network.graph.errors import Fault
from network.graph.rows import NetworkData
from network.graph.segments import Segment, build_segments

LONGEST_RIDE = 10
MOST_SEGMENTS = 40
MOST_RIDES = 200_000
MOST_RUNS = 20_000
# Stops the count itself from running long on a large network with many loops.
MOST_RUNS_COUNTED = 3_000_000


def complexity_faults(data: NetworkData) -> Iterator[Fault]:
    """Faults in a network that has passed every other check."""
    hops = {(a, b, r.line) for r in data.routes for pair in pairwise(r.stops) for a, b in (pair, pair[::-1])}
    station, segments = Counter(start for start, _, _ in hops).most_common(1)[0]
    if segments > MOST_SEGMENTS:
        yield Fault("routes", None, f"{segments} segments leave {station}; the limit is {MOST_SEGMENTS}.")
        return
    leaving = build_segments(data)
    rides, station = _most_rides(leaving)
    if rides > MOST_RIDES:
        yield Fault("routes", None, f"The map is too tangled: over {MOST_RIDES:,} rides leave {station}.")
    elif code := _too_complex_line(leaving):
        yield Fault("routes", None, f"Line {code} has too many ways round its loops. Make it several lines.")


def _most_rides(leaving: dict[str, list[Segment]]) -> tuple[int, str]:
    """An upper bound on the rides from any one station: it lets them cross their own path."""
    segments = [segment for group in leaving.values() for segment in group]
    shorter = ways = dict.fromkeys(segments, 0)
    for _ in range(LONGEST_RIDE):
        longer = {
            s: 1 + sum(map(ways.__getitem__, s.onward)) + sum(map(shorter.__getitem__, s.changes))
            for s in segments
        }
        shorter, ways = ways, longer
    return max((sum(ways[segment] for segment in group), name) for name, group in leaving.items())


def _too_complex_line(leaving: dict[str, list[Segment]]) -> str | None:
    by_line: dict[str, list[Segment]] = {}
    for group in leaving.values():
        for segment in group:
            by_line.setdefault(segment.line, []).append(segment)
    left = MOST_RUNS_COUNTED
    for code, segments in by_line.items():
        # Only a fork can multiply runs, and only on a line with more than one loop.
        forks = [segment for segment in segments if len(segment.onward) > 1]
        for fork in forks if _loops(segments) > 1 else ():
            runs = _count_runs(fork)
            left -= runs
            if runs > MOST_RUNS or left < 0:
                return code
    return None


def _loops(segments: list[Segment]) -> int:
    """How many hops of a line join stations that it has already joined."""
    leader: dict[str, str] = {}

    def find(station: str) -> str:
        while station in leader:
            above = leader[station]
            leader[station] = station = leader.get(above, above)
        return station

    loops = 0
    for segment in segments:
        if segment.start < segment.end:
            a, b = find(segment.start), find(segment.end)
            if a == b:
                loops += 1
            else:
                leader[a] = b
    return loops


def _count_runs(first: Segment) -> int:
    """The runs that begin with `first`, counted only until there are too many."""
    visited = dict.fromkeys((first.start, first.end))
    choices = [iter(first.onward)]
    runs = 1
    while choices and runs <= MOST_RUNS:
        segment = next(choices[-1], None)
        if segment is None:
            choices.pop()
            visited.popitem()
        elif segment.end not in visited:
            runs += 1
            visited[segment.end] = None
            choices.append(iter(segment.onward))
    return runs
