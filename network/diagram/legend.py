"""The title and the key to the lines and signs."""

import math
from collections.abc import Callable, Iterator

from network.diagram import elements, font
from network.diagram.geometry import Box, Stroke, pair, path_data
from network.diagram.placement import GOAL_RING, LINE, RING, TICK
from network.graph import Graph, Line

TITLE = 46.0
PADDING = 32.0
HEAD = 76.0
ROW = 30.0
SAMPLE = 48.0
SPACE = 14.0
COLUMNS = 4

Sample = Callable[[complex], str]


class Legend:
    def __init__(self, graph: Graph) -> None:
        self._title = graph.name
        self._entries = list(_entries(graph))
        self._rows = math.ceil(len(self._entries) / COLUMNS)
        self._column = SAMPLE + SPACE + max(font.width(words) for words, _ in self._entries) + PADDING
        self._title_width = font.width(graph.name, TITLE) * font.BOLD
        self.size = complex(
            PADDING + max(COLUMNS * self._column, self._title_width + PADDING),
            PADDING * 1.5 + HEAD + self._rows * ROW,
        )

    def box(self, corner: complex) -> Box:
        return Box.around((corner, corner + self.size))

    def draw(self, corner: complex) -> str:
        width, height = self.size.real, self.size.imag
        rule = path_data((complex(PADDING, HEAD + 12), complex(width - PADDING, HEAD + 12)))
        parts = [
            elements.tag(
                "rect", width=width, height=height, rx=6, class_="ink", stroke=elements.INK, stroke_width=1.2
            ),
            elements.tag("path", d=rule, class_="ink", stroke=elements.INK, stroke_width=1.2),
        ]
        words = [
            elements.text(
                self._title, complex(PADDING, HEAD - 8), self._title_width, font_size=TITLE, font_weight=700
            )
        ]
        for count, (name, sample) in enumerate(self._entries):
            column, row = divmod(count, self._rows)
            at = complex(PADDING + column * self._column, PADDING + HEAD + (row + 0.4) * ROW)
            parts.append(sample(at))
            words.append(elements.text(name, at + complex(SAMPLE + SPACE, 5)))
        parts.append(elements.tag("g", "".join(words), class_="words", fill=elements.INK))
        return elements.tag("g", "".join(parts), class_="key", transform=f"translate({pair(corner)})")


def _entries(graph: Graph) -> Iterator[tuple[str, Sample]]:
    hollow = elements.hollow_lines(graph.lines.values())
    for line in graph.lines.values():
        yield f"{line.name} ({line.code})", _line_sample(line, line.code in hollow)
    yield "Station", _station_sample
    yield "Interchange", lambda at: elements.rings([_ring(at, RING)])
    if graph.data.walkways:
        yield "Walkway", lambda at: elements.walkway(at, at + SAMPLE)
    yield "The goal", lambda at: elements.rings([_ring(at, GOAL_RING)], "goal")
    yield "The Meridian", lambda at: elements.rings([_ring(at, GOAL_RING)], "meridian")


def _line_sample(line: Line, hollow: bool) -> Sample:
    def sample(at: complex) -> str:
        d = path_data((at, at + SAMPLE))
        return elements.track(line, elements.tag("path", d=d), d, hollow)

    return sample


def _station_sample(at: complex) -> str:
    middle = at + SAMPLE / 2
    d = path_data((at, at + SAMPLE)) + path_data((middle, middle - TICK * 1j))
    return elements.tag(
        "path", d=d, class_="ink", stroke=elements.INK, stroke_width=LINE - 1, stroke_linecap="butt"
    )


def _ring(at: complex, radius: float) -> Stroke:
    return Stroke(at + SAMPLE / 2, at + SAMPLE / 2, radius)
