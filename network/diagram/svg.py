"""Writes the diagram. The viewer finds stations and tracks by the `data-` attributes written here."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from network.diagram import lettering, pen
from network.diagram.geometry import Box, dot, number, pair, path_data
from network.diagram.key import Key
from network.diagram.labels import Label, place_labels
from network.diagram.pen import tag
from network.diagram.plan import BEND, LINE, RIVER, TICK, Hop, Mark, Plan, draw_up
from network.graph import Graph
from network.graph.layout import Layout

MARGIN = 60.0


def render(graph: Graph, layout: Layout) -> str:
    """The whole network as an SVG document with no style or script. The layout must be free of faults."""
    plan = draw_up(graph, layout)
    labels = place_labels(plan)
    key = Key(graph)
    drawn = Box.around(
        [corner for label in labels.values() for corner in label.box.corners]
        + [point for hop in plan.hops for point in hop.points]
    )
    corner = _room_for(key, drawn, plan, labels)
    sheet = Box.around(drawn.corners + key.box(corner).corners).grown(MARGIN)
    frame = {"x": sheet.left, "y": sheet.top, "width": sheet.width, "height": sheet.height}
    parts = [
        tag("title", pen.printable(f"Diagram of {graph.name}")),
        tag("rect", **frame, class_="sheet", fill=pen.PAPER),
        *_river(plan, layout, sheet),
        *_lines(graph, plan),
        *_ticks(graph, plan, labels),
        *(pen.walkway(*ends) for ends in plan.walkways),
        *(_station(graph, mark, labels[mark.name]) for mark in plan.marks.values()),
        key.draw(corner),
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
        font_family=lettering.FONT,
        font_size=lettering.SIZE,
        font_weight=500,
        text_rendering="geometricPrecision",
    )


def _room_for(key: Key, drawn: Box, plan: Plan, labels: dict[str, Label]) -> complex:
    """The key's top left: in an empty corner of the map, or else below it."""
    strokes = list(plan.strokes())
    for y in (drawn.bottom - key.size.imag, drawn.top):
        for x in (drawn.right - key.size.real, drawn.left):
            box = key.box(complex(x, y)).grown(20)
            if not any(map(box.meets, strokes)) and not any(box.overlaps(one.box) for one in labels.values()):
                return complex(x, y)
    return complex(drawn.left, drawn.bottom + MARGIN)


def _river(plan: Plan, layout: Layout, sheet: Box) -> Iterator[str]:
    """A river that leaves the sheet stops at its edge."""
    if not plan.river:
        return
    d = path_data([sheet.nearest(point) for point in plan.river], 2.5 * BEND)
    yield tag("path", d=d, class_="river", stroke=pen.WATER, stroke_width=RIVER, stroke_linecap="butt")
    for row, (start, end) in zip(layout.river, pairwise(plan.river), strict=False):
        if row.name:
            slope = number(math.remainder(math.degrees(cmath.phase(end - start)), 180))
            words = pen.text(row.name, 5j, 1.1 * lettering.width(row.name), text_anchor="middle")
            turned = f"translate({pair((start + end) / 2)}) rotate({slope})"
            yield tag(
                "g", words, class_="river-name", fill=pen.DEEP_WATER, font_style="italic", transform=turned
            )


def _lines(graph: Graph, plan: Plan) -> Iterator[str]:
    """Each line lies on a strip of paper, which parts it from the lines it crosses."""
    numbers = {name: count for count, name in enumerate(plan.marks)}
    hollow = pen.hollow_lines(graph.lines.values())
    hops: defaultdict[str, list[Hop]] = defaultdict(list)
    for hop in plan.hops:
        hops[hop.line].append(hop)
    for code, line in graph.lines.items():
        shapes = {
            f"{numbers[hop.station]} {numbers[hop.to]}": path_data(hop.points, BEND, hop.shift)
            for hop in hops[code]
        }
        whole = "".join(shapes.values())
        paths = "".join(tag("path", d=d, data_hop=ends) for ends, d in shapes.items())
        yield tag("path", d=whole, class_="paper", stroke=pen.PAPER, stroke_width=LINE + 2)
        yield pen.track(line, paths, whole, code in hollow, data_line=code, data_name=line.name)


def _ticks(graph: Graph, plan: Plan, labels: dict[str, Label]) -> Iterator[str]:
    """A tick points to the station's name, and a terminus has a bar right across."""
    ticks: defaultdict[str, list[str]] = defaultdict(list)
    for mark in plan.marks.values():
        if mark.rings:
            continue
        outward = mark.across * (1 if dot(mark.across, labels[mark.name].side) >= 0 else -1)
        for line, point in {call.line: call.point for call in mark.calls}.items():
            foot = point + outward * (-TICK if mark.terminus else LINE / 2 - 0.3)
            ticks[line].append(path_data((foot, point + outward * TICK)))
    for code, shapes in ticks.items():
        yield tag("path", d="".join(shapes), **pen.colours(graph.lines[code]), stroke_linecap="butt")


def _station(graph: Graph, mark: Mark, label: Label) -> str:
    rows = "".join(
        pen.text(row, complex(box.left, box.top + lettering.BASELINE), box.width)
        for row, box in label.row_boxes()
    )
    weight = {"font_weight": "700"} if label.bold else {}
    return tag(
        "g",
        pen.rings(mark.rings, mark.role) + tag("g", rows, class_="words", fill=pen.INK, **weight),
        data_station=mark.name,
        data_x=mark.centre.real,
        data_y=mark.centre.imag,
        **_facts(graph, mark),
    )


def _facts(graph: Graph, mark: Mark) -> dict[str, str]:
    facts = {"data_aliases": "|".join(graph.stations[mark.name].aliases), "data_role": mark.role}
    return {attribute: value for attribute, value in facts.items() if value}
