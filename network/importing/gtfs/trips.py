"""The runs that the chosen routes' trips make, with how often each is made."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from network.graph.errors import quoted
from network.importing.gtfs.feed import Feed

MOST_TRIPS = 500_000
MOST_STOP_TIMES = 15_000_000
MOST_STOPS = 2**15
MOST_PATTERNS = 20_000
LONGEST_TRIP = 1000
"""All of these count only the chosen routes."""
TIME = re.compile(r"\s*(\d{1,3}):(\d\d):(\d\d)\s*")
NO_SERVICE = ("1", "1.0")


class Trips(NamedTuple):
    stops: dict[str, int]
    """Each stop's id, with the row that first names it. A pattern gives places in this, from 0."""
    patterns: dict[int, Counter[tuple[int, ...]]]
    """By line."""


def read_trips(feed: Feed, line_of_route: Mapping[str, int], progress: Callable[[float], object]) -> Trips:
    lines = _lines_of_trips(feed, line_of_route)
    # A trip's rows need not be together or in order, so each call is kept, packed into eight bytes.
    calls = {trip: array("Q") for trip in lines}
    places: dict[str, int] = {}
    stops: dict[str, int] = {}
    kept = 0
    columns = "trip_id stop_id stop_sequence", "pickup_type drop_off_type"
    for number, (trip, stop, sequence, pickup, drop_off) in feed.rows("stop_times.txt", *columns, progress):
        if (own := calls.get(trip.strip())) is None or (pickup in NO_SERVICE and drop_off in NO_SERVICE):
            continue
        if not (sequence := sequence.strip()).isdecimal() or len(sequence) > 12:
            feed.fault(
                "stop_times.txt", number, f"The stop_sequence must be a whole number, not {quoted(sequence)}."
            )
            continue
        if (stop := stop.strip()) not in places:
            places[stop], stops[stop] = len(places), number
        own.append(int(sequence) * MOST_STOPS + places[stop])
        kept += 1
        if kept > MOST_STOP_TIMES or len(places) >= MOST_STOPS or len(own) > LONGEST_TRIP:
            limits = (
                f"{MOST_STOP_TIMES:,} stop times, {MOST_STOPS:,} stops and {LONGEST_TRIP:,} stops in a trip"
            )
            feed.fault("stop_times.txt", None, f"The limits are {limits}. Choose fewer routes.")
    repeats, patterns = _repeats(feed, lines), dict[int, Counter[tuple[int, ...]]]()
    numbers, different = list(places.values()), 0
    for trip, own in calls.items():
        pattern, counts = (
            tuple(numbers[call % MOST_STOPS] for call in sorted(own)),
            patterns.setdefault(lines[trip], Counter()),
        )
        if (different := different + (pattern not in counts)) > MOST_PATTERNS:
            feed.fault(
                "trips.txt",
                None,
                f"The trips make over {MOST_PATTERNS:,} different runs. Choose fewer routes.",
            )
        counts[pattern] += repeats.get(trip, 1)
    return Trips(stops, patterns)


def _lines_of_trips(feed: Feed, line_of_route: Mapping[str, int]) -> dict[str, int]:
    lines = {}
    for _, (route, trip) in feed.rows("trips.txt", "route_id trip_id"):
        if (line := line_of_route.get(route.strip())) is not None:
            lines[trip.strip()] = line
            if len(lines) > MOST_TRIPS:
                feed.fault("trips.txt", None, f"The routes have over {MOST_TRIPS:,} trips. Choose fewer.")
    return lines


def _repeats(feed: Feed, trips: Mapping[str, int]) -> Counter[str]:
    """How many times each trip that is given by its frequency is made."""
    repeats: Counter[str] = Counter()
    for number, (trip, *times, gap) in feed.rows(
        "frequencies.txt", "trip_id start_time end_time headway_secs"
    ):
        if trip.strip() not in trips:
            continue
        start, end = (TIME.fullmatch(time) for time in times)
        if not (start and end and re.fullmatch(r"\s*[1-9]\d{0,8}\s*", gap)):
            feed.fault(
                "frequencies.txt", number, "It needs two times like 06:30:00, and a headway in seconds."
            )
            continue
        seconds = sum((int(end[part]) - int(start[part])) * 60 ** (3 - part) for part in (1, 2, 3))
        repeats[trip.strip()] += max(abs(seconds) // int(gap), 1)
    return repeats
