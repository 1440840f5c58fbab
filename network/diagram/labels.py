"""Finds each station's name a place that is clear of the lines and of the other names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from network.diagram import font
from network.diagram.geometry import Box, Stroke, dot, unit
from network.diagram.placement import Mark, Placement
from network.graph.layout import Side

SIDES: dict[Side, complex] = {
    "E": 1,
    "N": -1j,
    "S": 1j,
    "W": -1,
    "NE": 1 - 1j,
    "SE": 1 + 1j,
    "NW": -1 - 1j,
    "SW": -1 + 1j,
}
GAPS = ((2.5, 6.0), (12.0, 26.0))
CLEARANCE = 1.5
WORD_SPACE = 8.0

CELL = 80
# These bound the work on a tangled import, where some labels must cross something anyway.
MAX_IN_CELL = 40
MAX_STEPS = 16


@dataclass(frozen=True)
class Label:
    rows: tuple[str, ...]
    box: Box
    side: complex
    bold: bool

    def row_boxes(self) -> Iterator[tuple[str, Box]]:
        """Each row is set against the edge nearest the station."""
        for count, row in enumerate(self.rows):
            width = _width(row, self.bold)
            left = self.box.left + (self.box.width - width) * (1 - self.side.real) / 2
            top = self.box.top + count * font.LEADING
            yield row, Box(left, top, left + width, top + font.LEADING)


class SpatialIndex:
    """A grid of what is already drawn, so that a box is tested only against what is near it."""

    def __init__(self, strokes: Iterable[Stroke]) -> None:
        self._strokes: defaultdict[tuple[int, int], list[Stroke]] = defaultdict(list)
        self._boxes: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for stroke in strokes:
            for cell in _cells_along(stroke):
                if len(self._strokes[cell]) < MAX_IN_CELL:
                    self._strokes[cell].append(stroke)

    def add(self, box: Box) -> None:
        spaced = Box(box.left - WORD_SPACE, box.top, box.right + WORD_SPACE, box.bottom)
        for cell in _cells(spaced):
            if len(self._boxes[cell]) < MAX_IN_CELL:
                self._boxes[cell].append(spaced)

    def has_label(self, box: Box) -> bool:
        return any(box.overlaps(other) for cell in _cells(box) for other in self._boxes.get(cell, ()))

    def has_stroke(self, box: Box) -> bool:
        return any(box.meets(stroke) for cell in _cells(box) for stroke in self._strokes.get(cell, ()))


def place_labels(placement: Placement) -> dict[str, Label]:
    """Those with a side given go first, then the busiest stations, which have the least room."""
    index = SpatialIndex(placement.strokes())
    labels = {}
    for mark in sorted(placement.marks.values(), key=lambda mark: (mark.side is None, -len(mark.calls))):
        labels[mark.name] = _best(mark, index)
        index.add(labels[mark.name].box)
    return labels


def _best(mark: Mark, index: SpatialIndex) -> Label:
    tried = []
    for label in _choices(mark):
        box = label.box.grown(CLEARANCE)
        harm = 2 if index.has_label(box) else index.has_stroke(box)
        if not harm:
            return label
        tried.append((harm, label))
    return min(tried, key=lambda choice: choice[0])[1]


def _choices(mark: Mark) -> Iterator[Label]:
    """Best first: close to the station, square to the track, and on two rows if it is long and centred."""
    sides = [SIDES[mark.side]] if mark.side else list(SIDES.values())
    if not mark.rings:
        sides.sort(key=lambda side: -round(abs(dot(unit(side), mark.across)), 1))
    wrappings = font.wrappings(mark.name)
    length = font.width(mark.name)
    outline = mark.outline
    for gaps, side in product(GAPS, sides):
        wrap = length > (165 if side.real else 90)
        for rows, gap in product(wrappings[::-1] if wrap else wrappings, gaps):
            yield _label(outline, rows, side, gap, bold=bool(mark.rings))


def _label(outline: list[Stroke], rows: tuple[str, ...], side: complex, gap: float, bold: bool) -> Label:
    outward = unit(side)
    edges = (
        end + outward * (stroke.radius + gap) for stroke in outline for end in (stroke.start, stroke.end)
    )
    anchor = max(edges, key=lambda point: round(dot(point, outward)))
    if not (side.real and side.imag):
        anchor = _squared_up(anchor, outward, outline)
    width, height = max(_width(row, bold) for row in rows), len(rows) * font.LEADING
    left = anchor.real + (side.real - 1) * width / 2
    top = anchor.imag + (side.imag - 1) * height / 2
    return Label(rows, Box(left, top, left + width, top + height), side, bold)


def _squared_up(anchor: complex, outward: complex, outline: list[Stroke]) -> complex:
    """Slides the anchor to face the middle of the nearest ring, where that is drawn out across it."""
    nearest = min(outline, key=lambda stroke: abs(stroke.start + stroke.end - 2 * anchor))
    across = outward * 1j
    return anchor + across * dot((nearest.start + nearest.end) / 2 - anchor, across)


def _width(row: str, bold: bool) -> float:
    return font.width(row) * (font.BOLD if bold else 1)


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(int(box.left // CELL), int(box.right // CELL) + 1)
    return product(columns, range(int(box.top // CELL), int(box.bottom // CELL) + 1))


def _cells_along(stroke: Stroke) -> set[tuple[int, int]]:
    start, end, radius = stroke
    steps = int(abs(end - start) // CELL) + 1
    step = (end - start) / steps
    pieces = range(steps) if steps <= MAX_STEPS else (0, 1, steps - 2, steps - 1)
    boxes = (Box.around((start + step * piece, start + step * (piece + 1))).grown(radius) for piece in pieces)
    return {cell for box in boxes for cell in _cells(box)}
