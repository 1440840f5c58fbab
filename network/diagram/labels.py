"""Finds each station's name a place that is clear of the lines and of the other names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from network.diagram import font
from network.diagram.geometry import Box, Stroke, dot, unit
from network.diagram.placement import Mark, Placement, place_network
from network.graph import Graph
from network.graph.layout import Layout, Side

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
# Just above or below a level track, and out far enough to clear a diagonal one: for the busiest stations.
WEDGES: dict[Side, complex] = {"ENE": 1 - 1j, "ESE": 1 + 1j, "WSW": -1 + 1j, "WNW": -1 - 1j}
WEDGE_GAPS = tuple(product((12, 20, 28, 36, 44, 52, 62, 74), (6, 10, 14, 21)))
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

    def __init__(self, strokes: Iterable[Stroke], most: int = MAX_IN_CELL) -> None:
        self._strokes: defaultdict[tuple[int, int], list[Stroke]] = defaultdict(list)
        self._boxes: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for stroke in strokes:
            for cell in _cells_along(stroke):
                if len(self._strokes[cell]) < most:
                    self._strokes[cell].append(stroke)

    @classmethod
    def exact(cls, strokes: Iterable[Stroke]) -> "SpatialIndex":
        """One that leaves out no stroke, however long or crowded."""
        pieces = []
        for start, end, radius in strokes:
            count = int(abs(end - start) // (CELL * (MAX_STEPS - 1))) + 1
            points = (start + (end - start) * piece / count for piece in range(count + 1))
            pieces += [Stroke(*ends, radius) for ends in pairwise(points)]
        return cls(pieces, most=len(pieces))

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


def crowded_names(graph: Graph, layout: Layout) -> list[str]:
    """The stations whose names, as drawn, touch a line or an earlier name."""
    placement = place_network(graph, layout)
    index = SpatialIndex.exact(placement.strokes())
    crowded = []
    for name, label in place_labels(placement).items():
        if index.has_stroke(label.box) or index.has_label(label.box):
            crowded.append(name)
        index.add(label.box)
    return sorted(crowded)


def _best(mark: Mark, index: SpatialIndex) -> Label:
    tried = []
    for label in choices(mark):
        box = label.box.grown(CLEARANCE)
        harm = 2 if index.has_label(box) else index.has_stroke(box)
        if not harm:
            return label
        tried.append((harm, label))
    return min(tried, key=lambda choice: choice[0])[1]


def choices(mark: Mark) -> Iterator[Label]:
    """Best first: close to the station, square to the track, and on two rows if it is long and centred."""
    wrappings = [font.in_rows(mark.name, mark.rows)] if mark.rows else font.wrappings(mark.name)
    outline, bold = mark.outline, bool(mark.rings)
    if mark.side in WEDGES:
        for (out, aside), rows in product(WEDGE_GAPS, wrappings):
            yield label_along(outline, rows, WEDGES[mark.side], out, aside, bold)
        return
    sides = [SIDES[mark.side]] if mark.side else list(SIDES.values())
    if not mark.rings:
        sides.sort(key=lambda side: -round(abs(dot(unit(side), mark.across)), 1))
    length = font.width(mark.name)
    for gaps, side in product(GAPS, sides):
        wrap = length > (165 if side.real else 90)
        for rows, gap in product(wrappings[::-1] if wrap else wrappings, gaps):
            yield label_at(outline, rows, side, gap, bold)


def label_at(outline: list[Stroke], rows: tuple[str, ...], side: complex, gap: float, bold: bool) -> Label:
    outward = unit(side)
    edges = (
        end + outward * (stroke.radius + gap) for stroke in outline for end in (stroke.start, stroke.end)
    )
    anchor = max(edges, key=lambda point: round(dot(point, outward)))
    if not (side.real and side.imag):
        anchor = _squared_up(anchor, outward, outline)
    return _label(anchor, rows, side, bold)


def label_along(
    outline: list[Stroke], rows: tuple[str, ...], side: complex, out: float, aside: float, bold: bool
) -> Label:
    middle = (outline[0].start + outline[0].end) / 2
    return _label(middle + complex(side.real * out, side.imag * aside), rows, side, bold)


def _label(anchor: complex, rows: tuple[str, ...], side: complex, bold: bool) -> Label:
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
