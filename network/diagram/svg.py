"""Writes the diagram. The viewer finds stations and tracks by the `data-` attributes written here."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from network.diagram import elements, font
from network.diagram.elements import tag
from network.diagram.geometry import Box, dot, number, pair, path_data
from network.diagram.labels import Label, place_labels
from network.diagram.legend import Legend
from network.diagram.placement import BEND, LINE, RIVER, TICK, Hop, Mark, Placement, place_network
from network.graph import Graph
from network.graph.layout import Layout

MARGIN = 60.0


def render(graph: Graph, layout: Layout) -> str:
    """The whole network as an SVG document with no style or script. The layout must be free of faults."""
    placement = place_network(graph, layout)
    labels = place_labels(placement)
    legend = Legend(graph)
    drawn = Box.around(
        [corner for label in labels.values() for corner in label.box.corners]
        + [point for hop in placement.hops for point in hop.points]
    )
    corner = _room_for(legend, drawn, placement, labels)
    canvas = Box.around(drawn.corners + legend.box(corner).corners).grown(MARGIN)
    frame = {"x": canvas.left, "y": canvas.top, "width": canvas.width, "height": canvas.height}
    parts = [
        tag("title", elements.printable(f"Diagram of {graph.name}")),
        tag("rect", **frame, class_="sheet", fill=elements.PAPER),
        *_river(placement, layout, canvas),
        *_lines(graph, placement),
        *_ticks(graph, placement, labels),
        *(elements.walkway(*ends) for ends in placement.walkways),
        *(_station(graph, mark, labels[mark.name]) for mark in placement.marks.values()),
        legend.draw(corner),
    ]
    return tag(
        "svg",
        "\n".join(["", *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, frame.values())),
        role="img",
        fill="none",
        stroke_width=LINE,
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family=font.FONT,
        font_size=font.SIZE,
        font_weight=500,
        text_rendering="geometricPrecision",
    )


def _room_for(legend: Legend, drawn: Box, placement: Placement, labels: dict[str, Label]) -> complex:
    """The legend's top left: in an empty corner of the map, or else below it."""
    strokes = list(placement.strokes())
    for y in (drawn.bottom - legend.size.imag, drawn.top):
        for x in (drawn.right - legend.size.real, drawn.left):
            box = legend.box(complex(x, y)).grown(20)
            if not any(map(box.meets, strokes)) and not any(box.overlaps(one.box) for one in labels.values()):
                return complex(x, y)
    return complex(drawn.left, drawn.bottom + MARGIN)


def _river(placement: Placement, layout: Layout, canvas: Box) -> Iterator[str]:
    """A river that leaves the canvas stops at its edge."""
    if not placement.river:
        return
    d = path_data([canvas.nearest(point) for point in placement.river], 2.5 * BEND)
    yield tag("path", d=d, class_="river", stroke=elements.WATER, stroke_width=RIVER, stroke_linecap="butt")
    for row, (start, end) in zip(layout.river, pairwise(placement.river), strict=False):
        if row.name:
            slope = number(math.remainder(math.degrees(cmath.phase(end - start)), 180))
            words = elements.text(row.name, 5j, 1.1 * font.width(row.name), text_anchor="middle")
            turned = f"translate({pair((start + end) / 2)}) rotate({slope})"
            yield tag(
                "g",
                words,
                class_="river-name",
                fill=elements.DEEP_WATER,
                font_style="italic",
                transform=turned,
            )


def _lines(graph: Graph, placement: Placement) -> Iterator[str]:
    """Each line has an outline in the background colour, to separate it from lines that it crosses."""
    numbers = {name: count for count, name in enumerate(placement.marks)}
    hollow = elements.hollow_lines(graph.lines.values())
    hops: defaultdict[str, list[Hop]] = defaultdict(list)
    for hop in placement.hops:
        hops[hop.line].append(hop)
    for code, line in graph.lines.items():
        shapes = {
            f"{numbers[hop.station]} {numbers[hop.to]}": path_data(hop.points, BEND, hop.shift)
            for hop in hops[code]
        }
        whole = "".join(shapes.values())
        paths = "".join(tag("path", d=d, data_hop=ends) for ends, d in shapes.items())
        yield tag("path", d=whole, class_="paper", stroke=elements.PAPER, stroke_width=LINE + 2)
        yield elements.track(line, paths, whole, code in hollow, data_line=code, data_name=line.name)


def _ticks(graph: Graph, placement: Placement, labels: dict[str, Label]) -> Iterator[str]:
    """A tick points to the station's name, and a terminus has a bar right across."""
    ticks: defaultdict[str, list[str]] = defaultdict(list)
    for mark in placement.marks.values():
        if mark.rings:
            continue
        outward = mark.across * (1 if dot(mark.across, labels[mark.name].side) >= 0 else -1)
        for line, point in {call.line: call.point for call in mark.calls}.items():
            foot = point + outward * (-TICK if mark.terminus else LINE / 2 - 0.3)
            ticks[line].append(path_data((foot, point + outward * TICK)))
    for code, shapes in ticks.items():
        yield tag("path", d="".join(shapes), **elements.colours(graph.lines[code]), stroke_linecap="butt")


def _station(graph: Graph, mark: Mark, label: Label) -> str:
    rows = "".join(
        elements.text(row, complex(box.left, box.top + font.BASELINE), box.width)
        for row, box in label.row_boxes()
    )
    weight = {"font_weight": "700"} if label.bold else {}
    return tag(
        "g",
        elements.rings(mark.rings, mark.role) + tag("g", rows, class_="words", fill=elements.INK, **weight),
        data_station=mark.name,
        data_x=mark.centre.real,
        data_y=mark.centre.imag,
        **_facts(graph, mark),
    )


def _facts(graph: Graph, mark: Mark) -> dict[str, str]:
    facts = {"data_aliases": "|".join(graph.stations[mark.name].aliases), "data_role": mark.role}
    return {attribute: value for attribute, value in facts.items() if value}
