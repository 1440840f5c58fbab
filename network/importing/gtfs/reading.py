"""From a feed's routes, trips and stops to an outline."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from network.graph.checks import MOST_ROWS
from network.graph.rows import Line, Route, Walkway
from network.importing import naming
from network.importing.gtfs.feed import Feed
from network.importing.gtfs.patterns import Pattern, is_express_of, track_of
from network.importing.gtfs.routes import FeedRoute, choose
from network.importing.gtfs.stations import Stations
from network.importing.gtfs.trips import Trips, read_trips
from network.importing.outline import MOST_LINES, Outline, Progress, some


def outline_of(feed: Feed, routes: list[FeedRoute], wanted: Sequence[str], progress: Progress) -> Outline:
    groups = _by_line(choose(routes, wanted))
    if len(groups) > MOST_LINES:
        feed.fault(
            "routes.txt",
            None,
            f"That is {len(groups):,} lines, and the limit is {MOST_ROWS['lines']}. Choose fewer.",
        )
    line_of_route = {route.id: line for line, group in enumerate(groups) for route in group}
    trips = read_trips(feed, line_of_route, partial(progress, "Reading the feed"))
    hops = {hop for patterns in trips.patterns.values() for pattern in patterns for hop in pairwise(pattern)}
    stations = Stations(feed, trips.stops, hops)
    tracks = _tracks(trips, stations)
    expresses = _drop_expresses(tracks, stations)
    if not tracks:
        message = "No trip of the chosen routes calls at two stations. Are the ids as in trips.txt?"
        feed.fault("stop_times.txt", None, message)
    firsts = [groups[line][0] for line in tracks]
    lines = dict(
        zip(tracks, naming.lines_for([(r.short_name, r.long_name, r.colour) for r in firsts]), strict=True)
    )
    names = _names(tracks, lines, stations)
    outline = Outline(
        "stop_times.txt",
        list(lines.values()),
        [
            _route(lines[line].code, [names[each] for each in run])
            for line, runs in tracks.items()
            for run in runs
        ],
        {name: stations.stops[station].place for station, name in names.items()},
    )
    walks = {tuple(sorted(map(stations.of, walk))) for walk in stations.transfers}
    outline.walkways = [
        Walkway(names[a], names[b]) for a, b in sorted(walks) if a != b and a in names and b in names
    ]
    if {route.mode for route in firsts} > {"rail"}:
        by_rail = (run for line, runs in tracks.items() if groups[line][0].mode == "rail" for run in runs)
        outline.main_line = {names[station] for run in by_rail for station in run}
    if expresses:
        outline.note(
            f"Left out as expresses of other lines: {some([str(groups[line][0]) for line in expresses])}."
        )
    if rare := sorted(
        {stations.stops[each].name for each in set(map(stations.of, range(len(trips.stops)))) - set(names)}
    ):
        outline.note(f"Left out, since so few trains call there: {some(rare)}.")
    return outline


def _by_line(routes: list[FeedRoute]) -> list[list[FeedRoute]]:
    """Agencies often give each direction or branch of a line a route of its own, under one name."""
    groups: dict[tuple[str, str, str], list[FeedRoute]] = {}
    for route in routes:
        groups.setdefault(
            (route.agency, route.mode, route.short_name or route.long_name or route.id), []
        ).append(route)
    return list(groups.values())


def _tracks(trips: Trips, stations: Stations) -> dict[int, list[Pattern]]:
    tracks = {}
    for line, patterns in sorted(trips.patterns.items()):
        merged: Counter[Pattern] = Counter()
        for pattern, trains in patterns.items():
            merged[tuple(map(stations.of, pattern))] += trains
        if runs := track_of(merged, stations.apart):
            tracks[line] = runs
    return tracks


def _drop_expresses(tracks: dict[int, list[Pattern]], stations: Stations) -> list[int]:
    served = {line: {station for run in runs for station in run} for line, runs in tracks.items()}
    dropped = []
    for line in served:
        others = (other for other in tracks if served[line] < served[other])
        if any(is_express_of(tracks[line], tracks[other], stations.apart) for other in others):
            del tracks[line]
            dropped.append(line)
    return dropped


def _names(tracks: dict[int, list[Pattern]], lines: dict[int, Line], stations: Stations) -> dict[int, str]:
    """Namesakes are told apart by their lines, or else by a neighbour."""
    serving: dict[int, dict[Line, None]] = {}
    neighbour: dict[int, int] = {}
    for line, runs in tracks.items():
        for one, other in (pair for run in runs for hop in pairwise(run) for pair in (hop, hop[::-1])):
            serving.setdefault(one, {})[lines[line]] = None
            neighbour.setdefault(one, other)
    bare = naming.without_the_word_station([stations.stops[station].name for station in serving])
    names = dict(zip(serving, bare, strict=True))
    by_line = {station: next(iter(each)).name for station, each in serving.items()}
    return naming.tell_apart(
        names, by_line, {station: f"by {names[neighbour[station]]}" for station in names}
    )


def _route(code: str, stations: list[str]) -> Route:
    is_loop = stations[0] == stations[-1] and len(set(stations)) == len(stations) - 1
    return Route(code, tuple(stations[:-1] if is_loop else stations), is_loop)
