"""The courses that a track can take from one point of the grid to another, with up to two bends."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise

from network.diagram.automatic.grid import Footprint, point_of, track_footprint

# Clockwise from east. A port is the place in this list of the way that a track leaves a node.
STEPS = (1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j)
# By the number of eighths turned.
BEND_PRICES = (0, 10, 27)

Legs = tuple[tuple[int, int], ...]


class Shape:
    """Straight legs, each a direction and a number of steps."""

    def __init__(self, legs: Legs) -> None:
        self.legs = legs
        self.ports = legs[0][0], (legs[-1][0] + 4) % 8
        self.length = sum(abs(STEPS[way]) * count for way, count in legs)
        self.level = sum(count for way, count in legs if way % 4 == 0)
        # A station can stand at any half step but a bend.
        self.capacity = sum(2 * count - 1 for _, count in legs)
        self.bend_price = sum(BEND_PRICES[turn(a, b)] for (a, _), (b, _) in pairwise(legs))

    @cached_property
    def footprint(self) -> Footprint:
        return track_footprint(STEPS[way] for way, count in self.legs for _ in range(count))

    @cached_property
    def corners(self) -> list[complex]:
        """Its start, its bends and its end."""
        return list(accumulate((STEPS[way] * count for way, count in self.legs), initial=0j))

    @cached_property
    def spots(self) -> list[tuple[float, int, int, complex]]:
        """Where a station could stand: how far along, on which leg, and there as a point and in cells."""
        spots, along = [], 0.0
        for leg, (way, count) in enumerate(self.legs):
            for half in range(1, 2 * count):
                at = self.corners[leg] + STEPS[way] * half / 2
                spots.append((along + abs(STEPS[way]) * half / 2, leg, point_of(at), at))
            along += abs(STEPS[way]) * count
        return spots


def turn(one: int, other: int) -> int:
    """The eighths of a circle between two directions."""
    return min((one - other) % 8, (other - one) % 8)


def shapes_to(end: complex) -> list[Shape]:
    found = dict.fromkeys(_simple(end))
    for way, step in enumerate(STEPS):
        along = (end / step).real
        if along < -0.3 * abs(end):
            continue
        for count in sorted({1, 2, max(round(along / 3), 1)}):
            for legs in _simple(end - step * count):
                if turn(way, legs[0][0]) in (1, 2):
                    found[((way, count), *legs)] = None
                if turn(way, legs[-1][0]) in (1, 2):
                    found[(*legs, (way, count))] = None
    return [Shape(legs) for legs in found]


def _simple(end: complex) -> Iterator[Legs]:
    """The ways with one bend at most."""
    for way, step in enumerate(STEPS):
        # Seen along this step, the two steps after it are `slant` and 1j.
        seen, slant = end / step, STEPS[(way + 1) % 8] / step
        if seen.real <= 0 or seen.imag < 0:
            continue
        if not seen.imag:
            yield ((way, round(seen.real)),)
            continue
        for eighths, first, second in (
            (1, seen.real - seen.imag, seen.imag / slant.imag),
            (2, seen.real, seen.imag),
        ):
            if first > 0 and first.is_integer() and second.is_integer():
                legs = (way, int(first)), ((way + eighths) % 8, int(second))
                yield legs
                yield legs[::-1]
