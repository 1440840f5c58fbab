"""What is drawn at each point of the grid, as the price of drawing something else there.

A point is an integer, so that moving a shape is an addition. There are four points to a cell each way.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from network.diagram.geometry import Box

CELL = 60.0
QUARTER = CELL / 4

# Each point has a price for each of these.
TRACK, STATION, NAME, LENGTHWISE, CROSSWISE = range(5)
EAST = 5
SOUTH = EAST * 1_000_003

CROSSING = 22
OVERLAP = 400
ON_STATION = 300
NAME_ON_TRACK = 9
NAME_ON_NAME = 5


class Footprint(NamedTuple):
    """The prices that a thing pays and those that it raises, as offsets from where it is put."""

    pays: tuple[int, ...]
    raises: tuple[tuple[int, int], ...]


class Grid:
    def __init__(self) -> None:
        self._prices: defaultdict[int, int] = defaultdict(int)

    def price(self, footprint: Footprint, at: int) -> int:
        prices, total = self._prices, 0
        for offset in footprint.pays:
            total += prices[at + offset]
        return total

    def add(self, footprint: Footprint, at: int) -> None:
        prices = self._prices
        for offset, rise in footprint.raises:
            prices[at + offset] += rise

    def remove(self, footprint: Footprint, at: int) -> None:
        prices = self._prices
        for offset, rise in footprint.raises:
            prices[at + offset] -= rise


def point_of(cells: complex) -> int:
    return round(cells.real * 4) * EAST + round(cells.imag * 4) * SOUTH


STOP = Footprint((STATION,), ((TRACK, ON_STATION), (STATION, 2 * ON_STATION), (NAME, 2 * NAME_ON_TRACK)))


def track_footprint(steps: Iterable[complex]) -> Footprint:
    """A track that takes these steps of one cell. A bend is no more to be crossed than a station is."""
    pays: list[int] = []
    raises: list[tuple[int, int]] = []
    at, before = 0, None
    for step in steps:
        quarter = point_of(step / 4)
        middle = at + 2 * quarter
        if before not in (None, step):
            pays.append(at + STATION)
            raises += [(at + offset, rise) for offset, rise in STOP.raises]
        for point in (at, middle) if step == before else (middle,):
            pays.append(point + TRACK)
            raises += (point + TRACK, CROSSING), (point + STATION, ON_STATION), (point + NAME, NAME_ON_TRACK)
        if step.real and step.imag:
            for point in (middle - quarter, middle + quarter):
                pays.append(point + TRACK)
                raises.append((point + NAME, NAME_ON_TRACK))
        # Two diagonals may cross at a cell's middle, but not run along each other.
        along = middle + (CROSSWISE if step.real * step.imag < 0 else LENGTHWISE)
        pays.append(along)
        raises.append((along, OVERLAP))
        at, before = at + 4 * quarter, step
    return Footprint(tuple(pays), tuple(raises))


def name_footprint(box: Box, weight: int) -> Footprint:
    """A name, in pixels from its station. It covers only the points that a track could pass through."""
    box = box.grown(5 + 3 * weight)
    points = [
        x * EAST + y * SOUTH
        for x in range(-int(-box.left // QUARTER), int(box.right // QUARTER) + 1)
        for y in range(-int(-box.top // QUARTER), int(box.bottom // QUARTER) + 1)
        if (x + y) % 2 == 0
    ]
    rises = ((TRACK, NAME_ON_TRACK), (STATION, 2 * NAME_ON_TRACK), (NAME, NAME_ON_NAME))
    return Footprint(
        tuple(point + NAME for point in points) * weight,
        tuple((point + layer, rise * weight) for point in points for layer, rise in rises),
    )
