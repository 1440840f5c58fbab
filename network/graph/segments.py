"""Directed segments of track, each linked to those that may follow it, and searches over them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from msgspec import Struct

from network.graph.rows import NetworkData


class Ride(Struct, frozen=True, gc=False):
    """One way along the track. `path` includes both ends, and `lines[i]` takes `path[i]` to `path[i + 1]`."""

    path: tuple[str, ...]
    lines: tuple[str, ...]
    steps: int

    @property
    def end(self) -> str:
        return self.path[-1]

    @property
    def line(self) -> str:
        """The line of the last hop."""
        return self.lines[-1]

    @property
    def changes(self) -> tuple[str, ...]:
        """The stations at which it changes line, in order."""
        return tuple(self.path[hop] for hop, (a, b) in enumerate(pairwise(self.lines), 1) if a != b)


class Segment:
    """One hop on one line in one direction. `bit` stands for its end."""

    __slots__ = ("bit", "changes", "end", "line", "lines", "onward", "path", "start")

    def __init__(self, start: str, end: str, line: str, bit: int) -> None:
        self.start, self.end, self.line, self.bit = start, end, line, bit
        # What it adds to a ride.
        self.path, self.lines = (end,), (line,)
        self.onward: list[Segment] = []
        self.changes: list[Segment] = []


def station_bits(data: NetworkData) -> dict[str, int]:
    """A bit for each station, since a number is the quickest set to copy at each step of a ride."""
    return {station.name: 1 << index for index, station in enumerate(data.stations)}


def build_segments(data: NetworkData) -> dict[str, list[Segment]]:
    """The segments leaving each station, in the order of the lines and then of station names."""
    following: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for route in data.routes:
        for stops in (route.stops, route.stops[::-1]):
            for index, (start, end) in enumerate(pairwise(stops)):
                following[start, end, route.line].update(stops[index + 2 : index + 3])
    rank = {line.code: index for index, line in enumerate(data.lines)}
    leaving: dict[str, list[Segment]] = {station.name: [] for station in data.stations}
    bits = station_bits(data)
    for start, end, line in sorted(following, key=lambda hop: (rank[hop[2]], hop[1])):
        leaving[start].append(Segment(start, end, line, bits[end]))
    for segments in leaving.values():
        for segment in segments:
            _join(segment, leaving[segment.end], following[segment.start, segment.end, segment.line])
    return leaving


def open_segments(
    data: NetworkData, stations: Collection[str], lines: Collection[str]
) -> dict[str, list[Segment]]:
    """As `build_segments`, without those that enter a closed station or are on a closed line."""

    def still_open(segments: list[Segment]) -> list[Segment]:
        return [each for each in segments if each.end not in stations and each.line not in lines]

    leaving = {name: still_open(segments) for name, segments in build_segments(data).items()}
    for segments in leaving.values():
        for segment in segments:
            segment.onward, segment.changes = still_open(segment.onward), still_open(segment.changes)
    return leaving


def _join(segment: Segment, beyond: list[Segment], straight_on: set[str]) -> None:
    for other in beyond:
        if other.line == segment.line:
            if other.end in straight_on:
                segment.onward.append(other)
        elif other.end != segment.start:
            segment.changes.append(other)


def rides_by_steps(first: list[Segment], most: int, barred: int, stops: Collection[str]) -> list[list[Ride]]:
    """Every ride of up to `most` steps that begins with one of `first`, indexed by its steps.

    `barred` holds the bits of the stations that may not be entered, the start among them.
    """
    rides: list[list[Ride]] = [[] for _ in range(most + 1)]
    stack: list[tuple[list[Segment], tuple[str, ...], tuple[str, ...], int, int]] = []
    if first and most > 0:
        stack.append((first, (first[0].start,), (), 1, barred))
    while stack:
        segments, path, lines, steps, barred = stack.pop()
        for segment in segments:
            if barred & segment.bit:
                continue
            longer, taken = path + segment.path, lines + segment.lines
            rides[steps].append(Ride(longer, taken, steps))
            if steps < most and segment.end not in stops:
                visited = barred | segment.bit
                stack.append((segment.onward, longer, taken, steps + 1, visited))
                if segment.changes and steps + 1 < most:
                    stack.append((segment.changes, longer, taken, steps + 2, visited))
    return rides


def runs_from(first: list[Segment], blocked: Collection[str], stops: Collection[str]) -> Iterator[Ride]:
    """Every run along one line that visits no station twice, shortest first."""
    front: list[tuple[list[Segment], tuple[str, ...]]] = [([segment], (segment.start,)) for segment in first]
    for segments, path in front:
        for segment in segments:
            end = segment.end
            if end in blocked or end in path:
                continue
            longer = (*path, end)
            yield Ride(longer, (segment.line,) * len(path), len(path))
            if end not in stops:
                front.append((segment.onward, longer))


def shunts_from(first: list[Segment], hops: int, termini: Collection[str]) -> Iterator[Ride]:
    """Every run of exactly `hops`, or fewer to a terminus. A loop may bring it back the way it came."""
    front: list[tuple[Segment, tuple[str, ...]]] = [(s, (s.start, s.end)) for s in first if hops > 0]
    for segment, path in front:
        gone = len(path) - 1
        if gone == hops or segment.end in termini:
            yield Ride(path, (segment.line,) * gone, gone)
        else:
            front.extend((onward, (*path, onward.end)) for onward in segment.onward)
