"""Plane geometry. A point is a complex number, x + yj with y growing downward, so `* 1j` turns right."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple


class Stroke(NamedTuple):
    """Everything within `radius` of the segment from `start` to `end`."""

    start: complex
    end: complex
    radius: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> "Box":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> tuple[complex, complex]:
        return complex(self.left, self.top), complex(self.right, self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def nearest(self, point: complex) -> complex:
        x, y = min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom)
        return complex(x, y)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def meets(self, stroke: Stroke) -> bool:
        """Whether the stroke touches the box, by looking for a gap along x, y and the stroke's normal."""
        start, end, radius = stroke
        if (
            min(start.real, end.real) - radius >= self.right
            or max(start.real, end.real) + radius <= self.left
        ):
            return False
        if (
            min(start.imag, end.imag) - radius >= self.bottom
            or max(start.imag, end.imag) + radius <= self.top
        ):
            return False
        if start == end:
            return abs(self.nearest(start) - start) < radius
        normal = unit(end - start) * 1j
        reach = (abs(normal.real) * self.width + abs(normal.imag) * self.height) / 2
        return abs(dot(sum(self.corners) / 2 - start, normal)) < reach + radius


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def is_octilinear(vector: complex) -> bool:
    """Whether it points within half a degree of a multiple of 45."""
    return abs(math.remainder(math.degrees(cmath.phase(vector)), 45)) < 0.5


def dogleg(start: complex, end: complex) -> list[complex]:
    """The bends that join two points at multiples of 45 degrees: straight, diagonal, then straight again."""
    step = end - start
    if is_octilinear(step):
        return []
    side = min(abs(step.real), abs(step.imag))
    diagonal = complex(math.copysign(side, step.real), math.copysign(side, step.imag))
    lead = (step - diagonal) / 2
    return [start + lead, end - lead]


def shifted(points: Sequence[complex], distance: float) -> list[complex]:
    """The parallel path `distance` to the right."""
    normals = [unit(end - start) * 1j for start, end in pairwise(points)]
    sides = pairwise([normals[0], *normals, normals[-1]])
    return [
        point + distance * (before + after) / max(1 + dot(before, after), 0.25)
        for point, (before, after) in zip(points, sides, strict=True)
    ]


def path_data(points: Sequence[complex], radius: float = 0, shift: float = 0) -> str:
    """An SVG path with rounded bends. A path `shift` to the right of another stays concentric with it."""
    parts = [f"M{pair(points[0])}"]
    for at in range(1, len(points) - 1):
        before, corner, after = points[at - 1 : at + 2]
        # A leg between two bends is shared between them.
        room = min(abs(corner - before) / (1 + (at > 1)), abs(after - corner) / (1 + (at < len(points) - 2)))
        inward, outward = unit(corner - before), unit(after - corner)
        turn = cmath.phase(outward / inward)
        slope = math.tan(abs(turn) / 2)
        if not radius or not 0.01 < slope < 10:
            parts.append(f"L{pair(corner)}")
            continue
        cut = min(room, max(radius - shift * math.copysign(1, turn), 1) * slope)
        arc = number(cut / slope)
        parts.append(
            f"L{pair(corner - inward * cut)}A{arc} {arc} 0 0 {turn > 0:d} {pair(corner + outward * cut)}"
        )
    return "".join(parts) + f"L{pair(points[-1])}"


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
