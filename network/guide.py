"""What the public pages say about a network's stations."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import quote

from network.graph import Line
from network.graph.spelling import slug
from network.models import Network


class Place(NamedTuple):
    name: str
    slug: str
    url: str

    @property
    def initial(self) -> str:
        return self.slug[0].upper() if self.slug[0].isalpha() else "0–9"


class Service(NamedTuple):
    """One line at one station. `barred` pairs are branches that no train runs between."""

    line: Line
    neighbours: list[Place]
    barred: list[tuple[str, str]]


class Guide:
    def __init__(self, network: Network) -> None:
        self.graph = network.graph
        # Reversed once, and not for each of up to 2,000 stations.
        self._stations_url = f"{network.get_absolute_url()}stations/"

    def place(self, name: str) -> Place:
        return Place(name, part := slug(name), f"{self._stations_url}{quote(part)}/")

    def places(self, names: Iterable[str]) -> list[Place]:
        return [self.place(name) for name in names]

    @property
    def goal(self) -> Place:
        return self.place(self.graph.goal)

    @property
    def meridian(self) -> Place:
        return self.place(self.graph.meridian)

    @property
    def lines(self) -> list[Line]:
        return list(self.graph.lines.values())

    def station(self, name: str) -> dict[str, Any]:
        graph = self.graph
        return {
            "station": graph.stations[name],
            "services": [self._service(name, code) for code in graph.lines_at(name)],
            "walkways": self.places(graph.walkways(name)),
            "tunnels": self.places(graph.same_current(name)),
            "goal": self.goal,
            "hops_to_goal": graph.hops(graph.goal, name),
            "is_meridian": name == graph.meridian,
            "is_terminus": name in graph.termini,
            "is_interchange": name in graph.interchanges,
            "starts": [start for start in graph.data.starts if name in (start.station, start.tourist)],
        }

    def _service(self, name: str, code: str) -> Service:
        near = self.graph.neighbours(name, code)
        barred = [
            (a, b) for a in near for b in near if a < b and not self.graph.runs_through(a, name, b, code)
        ]
        return Service(self.graph.lines[code], self.places(near), barred)
