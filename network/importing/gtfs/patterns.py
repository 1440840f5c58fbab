"""From the runs that a line's trains make to its track: no rare depot runs, and no express skips."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, pairwise

Pattern = tuple[int, ...]
Patterns = Counter[Pattern]
Apart = Callable[[int, int], float]

RARE = 0.03
"""Of the trains at a line's busiest station."""
LONGEST_DEPOT_RUN = 2
"""More rarely served stations in a row than this are a real branch."""
DETOUR = 1.5
"""How much longer than a straight line the stopping way may be, for a hop to be a skip of it."""


def track_of(patterns: Patterns, apart: Apart) -> list[Pattern]:
    """Runs that show every hop of the regular stopping trains, and each way through a station."""
    calls = _totals(patterns, set)
    least = RARE * max(calls.values(), default=0)
    stretches = (list(each) for p in patterns for few, each in groupby(p, lambda s: calls[s] < least) if few)
    branches = {station for stretch in stretches if len(stretch) > LONGEST_DEPOT_RUN for station in stretch}
    regular: Patterns = Counter()
    for pattern, trains in patterns.items():
        kept = (station for station in pattern if calls[station] >= least or station in branches)
        regular[tuple(station for station, _ in groupby(kept))] += trains
    fill_in, stopping = _stopping_ways(regular, apart), Counter[Pattern]()
    for pattern, trains in regular.items():
        stopping[
            pattern[:1] + tuple(station for hop in pairwise(pattern) for station in fill_in(*hop)[1:])
        ] += trains
    used = _totals(stopping, lambda pattern: set(map(frozenset, pairwise(pattern))))

    def is_rare(hop: tuple[int, int]) -> bool:
        return used[frozenset(hop)] < least and not branches.intersection(hop)

    pieces = {piece for pattern in stopping for piece in _split(pattern, is_rare)}
    runs, seen = [], set[Pattern]()
    for piece in sorted(pieces, key=lambda piece: (-len(piece), piece)):
        parts = {
            min(part, part[::-1])
            for size in (2, 3)
            for part in zip(*(piece[n:] for n in range(size)), strict=False)
        }
        if parts - seen:
            runs.append(piece)
            seen |= parts
    return runs


def is_express_of(express: list[Pattern], stopping: list[Pattern], apart: Apart) -> bool:
    """Whether a line only skips along another."""
    fill_in = _stopping_ways(stopping, apart)
    track = {frozenset(hop) for run in stopping for hop in pairwise(run)}
    ways = [fill_in(*hop) for run in express for hop in pairwise(run)]
    return any(len(way) > 2 for way in ways) and all(len(way) > 2 or frozenset(way) in track for way in ways)


def _totals(patterns: Patterns, parts_of: Callable[[Pattern], Iterable[object]]) -> Counter[object]:
    totals: Counter[object] = Counter()
    for pattern, trains in patterns.items():
        totals.update(dict.fromkeys(parts_of(pattern), trains))
    return totals


def _stopping_ways(patterns: Iterable[Pattern], apart: Apart) -> Callable[[int, int], Pattern]:
    """Gives every station from one end of a hop to the other."""
    calls: dict[int, dict[Pattern, int]] = {}
    for pattern in patterns:
        for place, station in enumerate(pattern):
            calls.setdefault(station, {})[pattern] = place

    @cache
    def fill_in(start: int, end: int) -> Pattern:
        direct, ways = apart(start, end), set[Pattern]()
        for pattern, first in calls.get(start, {}).items():
            if (last := calls.get(end, {}).get(pattern)) is not None:
                ways.add(pattern[first : last + 1] if first < last else pattern[last : first + 1][::-1])
        for way in sorted(ways, key=lambda way: (-len(way), way)):
            lengths = [apart(*hop) for hop in pairwise(way)]
            if len(way) > 2 and sum(lengths) <= DETOUR * direct and max(lengths) < direct:
                return (start, *(station for hop in pairwise(way) for station in fill_in(*hop)[1:]))
        return start, end

    return fill_in


def _split(pattern: Pattern, is_rare: Callable[[tuple[int, int]], bool]) -> Iterator[Pattern]:
    """At each rare hop, and wherever the train turns back."""
    piece = list(pattern[:1])
    for hop in pairwise(pattern):
        if is_rare(hop) or piece[-2:-1] == [hop[1]]:
            yield tuple(piece)
            piece = [] if is_rare(hop) else [hop[0]]
        piece.append(hop[1])
    yield tuple(piece)
