"""What a feed or a plain list says of a network, before the games' own facts are added."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from network.graph import Fault, NetworkError
from network.graph.adjacency import neighbours
from network.graph.checks import MOST_ROWS
from network.graph.complexity_limit import MOST_SEGMENTS
from network.graph.rows import Line, Route, Walkway

Place = tuple[float, float]
"""Latitude and longitude, in degrees."""
Progress = Callable[[str, float], object]
"""Called with what is being done, and the share of it that is done."""

METRES_IN_A_DEGREE = 111_200
MOST_LINES = 3 * MOST_ROWS["lines"]
MOST_STATIONS = 2 * MOST_ROWS["stations"]
"""Both are above a network's limits, since some will be left out."""


@dataclass
class Outline:
    source: str
    """The file that notes on the whole network name."""
    lines: list[Line]
    routes: list[Route]
    places: dict[str, Place]
    """For any of the stations, or none."""
    walkways: list[Walkway] = field(default_factory=list)
    main_line: set[str] = field(default_factory=set)
    """The stations known to have main-line trains."""
    notes: list[Fault] = field(default_factory=list)

    def note(self, message: str) -> None:
        self.notes.append(Fault(self.source, None, message))


def metres(one: Place, other: Place) -> float:
    return math.hypot(*offset(one, other))


def offset(origin: Place, place: Place) -> tuple[float, float]:
    """Metres to the east and to the south."""
    east = (place[1] - origin[1] + 180) % 360 - 180
    scale = math.cos(math.radians((origin[0] + place[0]) / 2))
    return east * scale * METRES_IN_A_DEGREE, (origin[0] - place[0]) * METRES_IN_A_DEGREE


def check_size(source: str, routes: list[Route]) -> None:
    """Refuse at once what could only be refused later, after work that grows faster than its size."""
    near = neighbours(routes)
    if len(near) > MOST_STATIONS:
        message = f"There are {len(near):,} stations, and the limit is {MOST_ROWS['stations']:,}."
        raise NetworkError([Fault(source, None, message)])
    for name, others in near.items():
        if len(others) > MOST_SEGMENTS:
            message = f"{name} is connected to {len(others):,} stations, and the limit is {MOST_SEGMENTS}."
            raise NetworkError([Fault(source, None, message)])


def some(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
