"""Merging a feed's platforms into stations, and reading its transfers."""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from network.graph.errors import quoted
from network.graph.spelling import key
from network.importing.gtfs.feed import Feed
from network.importing.naming import station_name
from network.importing.outline import Place, metres

PLATFORMS_APART = 400
"""In metres, for stops of one name that the feed does not group itself."""
STATIONS_APART = 150
"""For stations that the feed keeps apart, but that share a name or a transfer."""
LONGEST_WALK = 1000
MOST_NAMESAKES = 200
IMPOSSIBLE = ("3", "3.0")
"""A data frame writes 3.0 in a column that has gaps."""
COLUMNS = "stop_id", "stop_name stop_lat stop_lon parent_station"


class Stop(NamedTuple):
    name: str
    place: Place
    parent: str


class Stations:
    """Each station goes by the number of the first of its stops."""

    def __init__(self, feed: Feed, used: Mapping[str, int], hops: Collection[tuple[int, int]]) -> None:
        own = _read_stops(feed, used)
        for stop_id in (stop_id for stop_id in used if stop_id not in own):
            feed.fault("stop_times.txt", used[stop_id], f"stops.txt has no stop {quoted(stop_id)}.")
        parents = _read_stops(feed, {stop.parent for stop in own.values()} - {""})
        feed.check()
        self.stops = [parents.get(own[stop_id].parent, own[stop_id]) for stop_id in used]
        self._leader = list(range(len(used)))
        self._next_to: list[set[int]] = [set() for _ in used]
        for one, other in hops:
            self._next_to[one].add(other)
            self._next_to[other].add(one)
        numbers = {stop_id: number for number, stop_id in enumerate(used)}
        for stop_id in used:
            if parent := own[stop_id].parent:
                self._join(numbers.setdefault(parent, numbers[stop_id]), numbers[stop_id])
        self._join_namesakes([bool(own[stop_id].parent) for stop_id in used])
        self.transfers = self._read_transfers(feed, numbers)

    def of(self, stop: int) -> int:
        while self._leader[stop] != stop:
            stop = self._leader[stop]
        return stop

    def apart(self, one: int, other: int) -> float:
        return metres(self.stops[one].place, self.stops[other].place)

    def _join(self, one: int, other: int) -> None:
        first, second = sorted((self.of(one), self.of(other)))
        self._leader[second] = first
        self._next_to[first] |= self._next_to[second]

    def _merge(self, one: int, other: int) -> None:
        """Two stations that a train runs between stay two, however near they are."""
        if self.of(other) not in map(self.of, self._next_to[self.of(one)]):
            self._join(one, other)

    def _join_namesakes(self, has_parent: list[bool]) -> None:
        groups: dict[str, list[int]] = {}
        for number, stop in enumerate(self.stops):
            if self.of(number) == number:
                groups.setdefault(key(stop.name), []).append(number)
        for group in groups.values():
            for one, other in combinations(group[:MOST_NAMESAKES], 2):
                if self.apart(one, other) < (
                    STATIONS_APART if has_parent[one] and has_parent[other] else PLATFORMS_APART
                ):
                    self._merge(one, other)

    def _read_transfers(self, feed: Feed, numbers: Mapping[str, int]) -> list[tuple[int, int]]:
        """A short one, or one between namesakes, makes an interchange. The rest are given back."""
        walks = set()
        for _, (start, end, kind) in feed.rows("transfers.txt", "", "from_stop_id to_stop_id transfer_type"):
            one, other = numbers.get(start.strip()), numbers.get(end.strip())
            if (
                one is not None
                and other is not None
                and kind.strip() not in IMPOSSIBLE
                and self.apart(one, other) < LONGEST_WALK
            ):
                walks.add((self.of(one), self.of(other)))
        for one, other in sorted(walks):
            if self.apart(one, other) < STATIONS_APART or key(self.stops[one].name) == key(
                self.stops[other].name
            ):
                self._merge(one, other)
        return sorted(walks)


def _read_stops(feed: Feed, wanted: Iterable[str]) -> dict[str, Stop]:
    stops, ids = {}, set(wanted)
    for number, row in feed.rows("stops.txt", *COLUMNS) if ids else ():
        stop_id, name, latitude, longitude, parent = (cell.strip() for cell in row)
        if stop_id not in ids:
            continue
        if not key(name := station_name(name)) and not parent:
            feed.fault("stops.txt", number, "The stop has no name.")
        if (place := _place(latitude, longitude)) is None:
            feed.fault(
                "stops.txt",
                number,
                f"{quoted(latitude)} and {quoted(longitude)} are not a latitude and longitude.",
            )
        stops[stop_id] = Stop(name, place or (0, 0), parent)
    return stops


def _place(latitude: str, longitude: str) -> Place | None:
    try:
        place = float(latitude), float(longitude)
    except ValueError:
        return None
    return place if abs(place[0]) <= 90 and abs(place[1]) <= 180 else None
