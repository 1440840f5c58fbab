import cmath
import os
import subprocess
import sys
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean

import pytest
from msgspec.structs import replace

from network.diagram.automatic import crowded_names, lay_out
from network.diagram.automatic.shapes import shapes_to
from network.diagram.geometry import dot
from network.diagram.labels import place_labels
from network.diagram.placement import place_network
from network.graph import Graph
from network.graph.files import read_files, write_files
from network.graph.layout import Layout, Position, layout_faults
from network.graph.rows import Line, NetworkData, Route, Station, Walkway
from tests.network.diagram import drawn


def network(*routes, walkways=()):
    names = list(dict.fromkeys(name for route in routes for name in route.stations))
    lines = tuple(Line(code, f"Line {code}", "#336699") for code in dict.fromkeys(r.line for r in routes))
    stations = tuple(Station(name, (1,), 0) for name in names)
    return Graph(NetworkData("Town", names[0], names[1], stations, lines, routes, walkways))


def city():
    """Three lines across a ring, a fourth beside one of them, and hops that lengthen away from the centre."""
    places, arms = {"Grand Central": (0, 0)}, []
    for number, arm in enumerate(
        ["Harbour", "Abbey Mills", "Zoo", "Saint-Jean–Université", "Heath", "Old Fort"]
    ):
        arms.append([f"{arm} {stop}" for stop in ("Gate", "Cross", "Park", "Road", "End")])
        for name, away in zip(arms[-1], (1, 2, 5, 10, 18), strict=True):
            point = cmath.rect(away, 0.2 + number * cmath.tau / 6)
            places[name] = point.real, point.imag
    across = [Route(f"L{n}", (*arms[n][::-1], "Grand Central", *arms[n + 3])) for n in range(3)]
    ring = Route("RG", tuple(arm[1] for arm in arms), loop=True)
    beside = Route("BS", (*arms[0][::-1], "Grand Central", *arms[2][:3]))
    return network(*across, ring, beside, walkways=(Walkway("Heath Gate", "Old Fort Gate"),)), places


CITY, PLACES = city()
STOPS = tuple(f"Stop {letter}" for letter in "ABCDEFGHIJKL")
CASES = {
    "city": (CITY, PLACES),
    "no coordinates": (CITY, None),
    "some coordinates": (CITY, {name: at for name, at in PLACES.items() if "Park" not in name}),
    "one line": (network(Route("A", STOPS)), None),
    "one point": (network(Route("A", STOPS[:4])), dict.fromkeys(STOPS, (5, 5))),
    "not a number": (network(Route("A", STOPS[:4])), {STOPS[0]: (float("nan"), 0), STOPS[1]: (0, 1e300)}),
    "two lines round a loop": (network(Route("A", STOPS, True), Route("B", STOPS, True)), None),
    "a loop at the end": (network(Route("A", (*STOPS[:6], STOPS[2], STOPS[1]))), None),
    "an express": (
        network(Route("A", STOPS), Route("X", STOPS[::5])),
        {s: (n, 0) for n, s in enumerate(STOPS)},
    ),
    "eight ways": (
        network(*(Route(f"L{n}", (STOPS[n], "Hauptbahnhof", STOPS[n + 4])) for n in range(4))),
        None,
    ),
    "longest names": (network(Route("A", tuple(letter * 80 for letter in "WMOQ新"))), None),
}


@cache
def laid_out(case):
    return lay_out(*CASES[case])


def centres(case):
    return {row.station: complex(row.x, row.y) for row in laid_out(case).positions}


@pytest.mark.parametrize("case", CASES)
def test_the_diagram_is_octilinear_and_no_name_touches_anything(case):
    graph, layout = CASES[case][0], laid_out(case)
    assert layout_faults(graph.data, layout) == []
    placement = place_network(graph, layout)
    labels = place_labels(placement)
    assert drawn.skew_hops(placement) == []
    assert drawn.names_on_names(labels) == []
    assert drawn.names_on_lines(placement, labels) == []
    assert drawn.lines_on_lines(placement) == []
    assert drawn.stations_passed_without_calling(placement) == []
    assert crowded_names(graph, layout) == []


def test_the_centre_is_enlarged():
    at = centres("city")

    def hop(inner, outer):
        return fmean(abs(at[name] - at[name.replace(inner, outer)]) for name in at if name.endswith(inner))

    # On the ground the outer hop is eight times the inner.
    assert hop("Gate", "Cross") > hop("Road", "End")


@pytest.mark.parametrize("case", ["city", "some coordinates"])
def test_each_terminus_keeps_its_bearing(case):
    at = centres(case)
    for name in CITY.termini:
        assert abs(cmath.phase((at[name] - at["Grand Central"]) / complex(*PLACES[name]))) < cmath.tau / 10


def test_lines_keep_their_sides_along_shared_track():
    for case, lines in (("city", {"L0", "BS"}), ("two lines round a loop", {"A", "B"})):
        graph = CASES[case][0]
        shared = [name for name in graph.stations if set(graph.lines_at(name)) == lines]
        marks = place_network(graph, laid_out(case)).marks
        assert shared
        for name in shared:
            for one, other in combinations(marks[name].calls, 2):
                if one.line == other.line and dot(one.heading, other.heading) < -0.99:
                    assert abs(one.point - other.point) < 0.5, name


def test_progress_rises_from_nothing_to_all():
    shares = []
    lay_out(*CASES["one line"], shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert all(0 <= later - earlier <= 0.35 for earlier, later in pairwise(shares))


def test_another_process_draws_the_same_map():
    script = "from tests.network.diagram.test_automatic import *; print(ascii(laid_out('no coordinates')))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert run.stdout.strip() == ascii(laid_out("no coordinates"))


def test_a_layout_survives_export_and_import():
    assert read_files(write_files(CITY.data, laid_out("city")).items())[1] == laid_out("city")


def test_a_station_with_more_than_eight_ways_out_is_still_drawn():
    graph = network(*(Route(f"L{n}", (STOPS[n], "Hub", STOPS[n + 6])) for n in range(6)))
    assert layout_faults(graph.data, lay_out(graph)) == []


def test_a_layout_that_was_enlarged_for_its_names_is_not_shrunk_again():
    positions = tuple(Position(name, 30 * n, 0, "N", 1) for n, name in enumerate(STOPS[:4]))
    assert place_network(network(Route("A", STOPS[:4])), Layout(positions)).marks["Stop B"].centre == 300


def test_a_name_on_a_line_is_reported():
    graph = network(Route("A", STOPS[:4]))
    positions = tuple(Position(name, 10 * n, 0, "N") for n, name in enumerate(STOPS[:4]))
    on_the_line = (replace(positions[0], label="E"), *positions[1:])
    assert crowded_names(graph, Layout(positions)) == []
    assert "Stop A" in crowded_names(graph, Layout(on_the_line))


@pytest.mark.parametrize("end", [1, -3j, 2 + 2j, 5 - 2j, -1 + 4j, -7 - 3j])
def test_every_shape_ends_where_it_should(end):
    assert {shape.corners[-1] for shape in shapes_to(complex(end))} == {end}
