"""The data for the map and station pages, as plain values with no database rows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, groupby
from typing import Any, NamedTuple
from urllib.parse import quote

from network.graph import Line
from network.graph.spelling import slug
from network.models import Network


class StationLink(NamedTuple):
    name: str
    slug: str
    url: str

    @property
    def initial(self) -> str:
        return self.slug[0].upper() if self.slug[0].isalpha() else "0–9"


class Service(NamedTuple):
    """One line at one station. `barred` pairs are branches that no train runs between."""

    line: Line
    neighbours: list[StationLink]
    barred: list[tuple[str, str]]


@dataclass(frozen=True)
class PublishedNetwork:
    """A version of a network for templates, with the attributes of Network that _diagram.html reads."""

    name: str
    slug: str
    version: int
    title: str
    get_absolute_url: str
    diagram_url: str = field(compare=False)


def published(network: Network, *, with_diagram: bool = False) -> PublishedNetwork:
    url, diagram_url = network.get_absolute_url(), network.diagram_url if with_diagram else ""
    return PublishedNetwork(network.name, network.slug, network.version, str(network), url, diagram_url)


def network_by_id(network_id: int) -> PublishedNetwork:
    return published(
        Network.objects.only("name", "slug", "version", "added").get(pk=network_id), with_diagram=True
    )


def default_network() -> PublishedNetwork:
    return published(Network.objects.default(), with_diagram=True)


def station_links(network: Network, names: Iterable[str]) -> list[StationLink]:
    # Reversed once, and not for each of up to 2,000 stations.
    url = f"{network.get_absolute_url()}stations/"
    return [StationLink(name, part := slug(name), f"{url}{quote(part)}/") for name in names]


def map_context(network: Network) -> dict[str, Any]:
    graph = network.graph
    current = [published(other) for other in Network.objects.current()]
    stations = sorted(station_links(network, graph.stations), key=lambda link: link.slug)
    goal, meridian = station_links(network, (graph.goal, graph.meridian))
    return {
        "network": published(network, with_diagram=True),
        "networks": current,
        "latest": next(other for other in current if other.slug == network.slug),
        "goal": goal,
        "meridian": meridian,
        "lines": graph.data.lines,
        "bundle": network.bundle,
        "station_count": len(stations),
        "index": [(letter, list(links)) for letter, links in groupby(stations, lambda link: link.initial)],
    }


def station_context(network: Network, name: str) -> dict[str, Any]:
    graph = network.graph
    return {
        "network": published(network, with_diagram=True),
        "station": graph.stations[name],
        "services": [_service(network, name, code) for code in graph.lines_at(name)],
        "walkways": station_links(network, graph.walkways(name)),
        "tunnels": station_links(network, graph.same_current(name)),
        "goal": station_links(network, [graph.goal])[0],
        "hops_to_goal": graph.hops(graph.goal, name),
        "is_meridian": name == graph.meridian,
        "is_terminus": name in graph.termini,
        "is_interchange": name in graph.interchanges,
        "starts": [start for start in graph.data.starts if name in (start.station, start.tourist)],
    }


def _service(network: Network, name: str, code: str) -> Service:
    graph = network.graph
    near = graph.neighbours(name, code)
    barred = [(a, b) for a, b in combinations(near, 2) if not graph.runs_through(a, name, b, code)]
    return Service(graph.lines[code], station_links(network, near), barred)


def network_url(network_id: int | None) -> str:
    """The address of its map."""
    return Network.objects.get(pk=network_id or 0).get_absolute_url()
