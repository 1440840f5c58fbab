"""Mends what would spoil a game: a map in pieces, and lines on which no train runs through a station."""

from collections.abc import Iterator
from itertools import chain, combinations, product

from msgspec.structs import replace

from network.graph.adjacency import neighbours, pieces
from network.graph.hops import joined_routes
from network.graph.rows import Route, Walkway
from network.importing.outline import Outline, metres, offset, some

NEAR_ENOUGH = 600
"""In metres, for two stations to become the interchange that joins the map."""
Link = tuple[bool, float, str, str]
"""Whether it has no walkway, its length, and its two ends. The least is the best."""


def join_the_pieces(outline: Outline) -> None:
    """Track alone must join the map, so a piece is joined by its nearest station, or else left out."""
    main, *others = pieces(neighbours(outline.routes))
    waiting, links, renamed = dict(enumerate(others)), dict[int, Link](), dict[str, str]()
    walks, newest = {frozenset((walk.station, walk.to)) for walk in outline.walkways}, main
    while True:
        for number, piece in waiting.items():  # Only the piece just joined can offer a better link.
            known = [links[number]] if number in links else []
            if best := min(chain(known, _links(outline, walks, newest, piece)), default=None):
                links[number] = best
        if not links:
            break
        number = min(links, key=links.__getitem__)
        (_, _, new, old), newest = links.pop(number), waiting.pop(number)
        renamed[old] = renamed.get(new, new)
        outline.note(f"{old} is made part of {renamed[old]}, which is close by, to join the map up.")
    if renamed:
        _rename(outline, renamed)
    rest = [name for piece in waiting.values() for name in piece]
    if rest:
        outline.note(f"Left out, since no track joins them to the rest: {some(rest)}.")
    kept = set(neighbours(outline.routes)).difference(rest)
    outline.routes = [route for route in outline.routes if route.stations[0] in kept]
    outline.lines = [
        line for line in outline.lines if any(route.line == line.code for route in outline.routes)
    ]
    outline.walkways = [walk for walk in outline.walkways if {walk.station, walk.to} <= kept]


def run_through(outline: Outline) -> None:
    """Join each line's hops, and let trains pass any station at which its routes only meet."""
    routes = joined_routes(outline.routes)
    for line in outline.lines:
        own = [route for route in routes if route.line == line.code]
        passed = {name for route in own for name in route.stops[1:-1]}
        for station, near in neighbours(own).items():
            if station not in passed:
                ways = [(one, station, other) for one, other in combinations(near, 2)]
                routes += [
                    Route(line.code, way) for way in [way for way in ways if _is_gentle(outline, way)] or ways
                ]
    outline.routes = routes


def _is_gentle(outline: Outline, way: tuple[str, str, str]) -> bool:
    """Whether it bends by less than a right angle, so that it does not go from one branch to the other."""
    if not all(name in outline.places for name in way):
        return True
    back, on = (offset(outline.places[way[1]], outline.places[name]) for name in (way[0], way[2]))
    return back[0] * on[0] + back[1] * on[1] < 0


def _links(
    outline: Outline, walks: set[frozenset[str]], joined: list[str], piece: list[str]
) -> Iterator[Link]:
    places = outline.places
    for one, other in product(joined, piece):
        if one in places and other in places and abs(places[one][0] - places[other][0]) < 0.01:
            is_walk, length = frozenset((one, other)) in walks, metres(places[one], places[other])
            if is_walk or length < NEAR_ENOUGH:
                yield not is_walk, length, one, other


def _rename(outline: Outline, new_names: dict[str, str]) -> None:
    def renamed(name: str) -> str:
        return new_names.get(name, name)

    outline.routes = [
        replace(route, stations=tuple(map(renamed, route.stations))) for route in outline.routes
    ]
    walks = {tuple(sorted((renamed(walk.station), renamed(walk.to)))) for walk in outline.walkways}
    outline.walkways = [Walkway(one, other) for one, other in sorted(walks) if one != other]
