"""A feed's routes, and the choice among them."""

from collections.abc import Sequence

from msgspec import Struct

from network.graph import Fault, NetworkError
from network.graph.errors import quoted
from network.importing.gtfs.feed import Feed
from network.importing.outline import some

MOST_ROUTES = 100_000
BASIC_MODES = {0: "tram", 1: "metro", 2: "rail", 3: "bus", 4: "ferry", 5: "tram", 11: "bus", 12: "metro"}
EXTENDED_MODES = {1: "rail", 2: "bus", 3: "rail", 4: "metro", 5: "metro", 6: "metro", 7: "bus", 8: "bus"}
"""By the hundreds of the type."""
EXTENDED_MODES |= {9: "tram", 10: "ferry", 12: "ferry"}
MODES = ("metro", "rail", "tram", "bus", "ferry", "other")


class FeedRoute(Struct, frozen=True):
    id: str
    short_name: str
    long_name: str
    mode: str
    colour: str
    agency: str

    def __str__(self) -> str:
        return " ".join(filter(None, (self.short_name, self.long_name))) or self.id


def routes_in(feed: Feed) -> list[FeedRoute]:
    routes = []
    columns = "route_id route_type", "route_short_name route_long_name route_color agency_id"
    for number, row in feed.rows("routes.txt", *columns):
        route_id, kind, short, long, colour, agency = (
            "".join(filter(str.isprintable, cell.strip()[:200])) for cell in row
        )
        if number > MOST_ROUTES:
            feed.fault("routes.txt", None, f"There are more than {MOST_ROUTES:,} routes.")
        if not kind.isdecimal():
            feed.fault("routes.txt", number, f"The route_type must be a whole number, not {quoted(kind)}.")
            continue
        mode = BASIC_MODES.get(int(kind)) or EXTENDED_MODES.get(int(kind) // 100, "other")
        routes.append(FeedRoute(route_id, short, long, mode, colour, agency))
    feed.check()
    return routes


def choose(routes: list[FeedRoute], wanted: Sequence[str]) -> list[FeedRoute]:
    """Each word is a route's id, or else a mode or a short name. With none: metro and rail, or else trams."""
    if not wanted:
        for modes in (("metro", "rail"), ("tram",)):
            if found := [route for route in routes if route.mode in modes]:
                return found
        offered = " or ".join(mode for mode in MODES if any(route.mode == mode for route in routes))
        advice = f" Choose routes by their ids or names, or as {offered}." if offered else ""
        raise NetworkError([Fault("routes.txt", None, f"There are no rail, metro or tram routes.{advice}")])
    by_id, by_name = {route.id: [route] for route in routes}, dict[str, list[FeedRoute]]()
    for route in routes:
        for name in (route.mode, route.short_name.casefold(), route.long_name.casefold()):
            by_name.setdefault(name, []).append(route)
    matches = {word: by_id.get(word) or by_name.get(word.casefold(), []) for word in wanted}
    if unknown := [quoted(word) for word, found in matches.items() if not found]:
        raise NetworkError([Fault("routes.txt", None, f"No route has the id, name or mode {some(unknown)}.")])
    chosen = {route.id for found in matches.values() for route in found}
    return [route for route in routes if route.id in chosen]
