"""Networks that bring only an x and a y for each station."""

import random
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from network.diagram import render
from network.diagram.geometry import Box, Stroke, is_octilinear
from network.diagram.labels import place_labels
from network.diagram.placement import LANE, place_network
from network.graph import Graph
from network.graph.layout import Layout, Platform, Position, RiverPoint, Track, layout_faults
from network.graph.rows import Line, NetworkData, Route, Station

TOWN = {"Quay": (0, 0), "Market Cross": (3, 1), "Abbey": (6, 1), "Mill Lane": (7, 4), "Heath": (3, -3)}
ROUTES = {"RD": ("Quay", "Market Cross", "Abbey", "Mill Lane"), "BU": ("Heath", "Market Cross", "Abbey")}


def network(points=TOWN, routes=ROUTES, scale=1, **layout):
    names = list(points)
    data = NetworkData(
        name="Town <&>",
        goal=names[0],
        meridian=names[1],
        stations=tuple(Station(name, (1,), 0) for name in names),
        lines=tuple(Line(code, f"Line {code}", "#336699") for code in routes),
        routes=tuple(Route(code, tuple(stops)) for code, stops in routes.items()),
    )
    positions = tuple(Position(name, x * scale, y * scale) for name, (x, y) in points.items())
    return Graph(data), Layout(**{"positions": positions} | layout)


def labelled(svg):
    return {g.get("data-station") for g in ElementTree.fromstring(svg).iterfind("*[@data-station]")}


@pytest.mark.parametrize("scale", [0.0001, 1, 3, 250_000])
def test_coordinates_at_any_scale_give_a_tidy_diagram(scale):
    placement = place_network(*network(scale=scale))
    boxes = [label.box for label in place_labels(placement).values()]
    assert all(is_octilinear(b - a) for hop in placement.hops for a, b in pairwise(hop.points))
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert not any(box.meets(stroke) for box in boxes for stroke in placement.strokes())


def test_shared_track_is_given_lanes():
    one, other = (
        call.point for call in place_network(*network()).marks["Abbey"].calls if call.heading.real < -0.9
    )
    assert abs(one - other) == pytest.approx(LANE)


def test_names_stay_text():
    names = ['<script>"a"</script>', "R&D", "新宿", "Šeštokų"]
    graph, layout = network({name: (at, 0) for at, name in enumerate(names)}, {"RD": names})
    assert labelled(render(graph, layout)) == set(names)


def test_a_tangle_of_2000_stations_is_still_drawn():
    chance = random.Random(1)
    points = {f"Stop {n}": (chance.random(), chance.random()) for n in range(2000)}
    assert labelled(render(*network(points, {"RD": list(points)}))) == set(points)


def test_tracks_that_double_back_or_have_no_length_are_still_drawn():
    graph, layout = network(
        tracks=(Track("RD", "Quay", "Market Cross", 2, ("9 9", "9 9", "0 0", "9999999 0")),),
        platforms=(Platform("Heath", "BU", 3, 1),),
        river=(RiverPoint(1, 1, "Wet"), RiverPoint(1, 1)),
    )
    assert layout_faults(graph.data, layout) == []
    assert labelled(render(graph, layout)) == set(TOWN)


@pytest.mark.parametrize(
    ("start", "end", "meets"),
    [(-5 + 5j, 15 + 5j, True), (-5 - 1j, 15 - 1j, True), (-5 - 3j, 15 - 3j, False), (8 - 8j, 18 + 2j, False)],
)
def test_a_stroke_meets_a_box_only_if_it_touches_it(start, end, meets):
    assert Box(0, 0, 10, 10).meets(Stroke(start, end, 2)) is meets


@pytest.mark.parametrize(
    ("table", "rows", "row", "message"),
    [
        ("positions", [], None, "“Abbey” has no position."),
        ("positions", [Position("Nowhere", 0, 0)], 1, "“Nowhere” is not a station."),
        ("positions", [Position("Quay", 0, 0), Position("Quay", 1, 0)], 2, "already has a position"),
        ("positions", [Position("Quay", 0, 0), Position("Abbey", 0, 0)], 2, "same point as “Quay”"),
        ("positions", [Position("Quay", float("nan"), 0)], 1, "must be numbers"),
        ("platforms", [Platform("Quay", "BU", 0, 0)], 1, "does not call at “Quay”"),
        ("platforms", [Platform("Quay", "RD", 0, 0)] * 2, 2, "already has a platform"),
        ("tracks", [Track("RD", "Quay", "Abbey")], 1, "are not neighbours"),
        ("tracks", [Track("RD", "Abbey", "Mill Lane"), Track("RD", "Mill Lane", "Abbey")], 2, "already has"),
        ("tracks", [Track("RD", "Abbey", "Mill Lane", 11)], 1, "The shift must be"),
        ("tracks", [Track("RD", "Abbey", "Mill Lane", via=("left",))], 1, "two numbers"),
        ("tracks", [Track("RD", "Abbey", "Mill Lane", via=("1 1",) * 13)], 1, "at most 12 bends"),
        ("river", [RiverPoint(0, 0)], None, "from 2 to 500 points"),
    ],
)
def test_a_fault_names_its_table_and_row(table, rows, row, message):
    graph, layout = network(**{table: tuple(rows)})
    fault = layout_faults(graph.data, layout)[0]
    assert (fault.table, fault.row) == (table, row)
    assert message in fault.message


@pytest.mark.parametrize("typed", ["1.5 -4", " 1.5   -4 ", "1,5 -4", "1.5, -4"])
def test_a_bend_is_read_as_people_type_it(typed):
    assert Track("RD", "Abbey", "Mill Lane", via=(typed,)).bends == [(1.5, -4)]
