import gzip
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from network.diagram import render
from network.diagram.geometry import unit
from network.diagram.labels import place_labels
from network.diagram.placement import place_network
from network.graph import bundled
from network.graph.bundle import SLUGS, bundled_layout
from network.graph.layout import layout_faults
from tests.network.diagram import drawn

SOUTH_OF_THE_THAMES = """
Balham, Bermondsey, Borough, Brixton, Canada Water, Clapham Common, Clapham North, Clapham South,
Colliers Wood, East Putney, Elephant & Castle, Kennington, Kew Gardens, Lambeth North, London Bridge,
Morden, New Cross, New Cross Gate, North Greenwich, Oval, Richmond, Rotherhithe, South Wimbledon,
Southfields, Southwark, Stockwell, Surrey Quays, Tooting Bec, Tooting Broadway, Vauxhall, Waterloo,
Wimbledon, Wimbledon Park
"""
SOUTH_OF_THE_SEINE = (
    "Invalides",
    "Saint-Michel",
    "Jussieu",
    "Bir-Hakeim",
    "Javel–André Citroën",
    "Olympiades",
)
NORTH_OF_THE_SEINE = (
    "Concorde",
    "Sully–Morland",
    "Quai de la Rapée",
    "Passy",
    "Mirabeau",
    "Cour Saint-Émilion",
)


@pytest.fixture(scope="module", params=SLUGS)
def bundle(request):
    return request.param


@pytest.fixture(scope="module")
def graph(bundle):
    return bundled(bundle)


@pytest.fixture(scope="module")
def placement(bundle):
    return placed(bundle)


@pytest.fixture(scope="module")
def labels(placement):
    return place_labels(placement)


@pytest.fixture(scope="module")
def svg(bundle):
    return render(bundled(bundle), bundled_layout(bundle))


def placed(bundle):
    return place_network(bundled(bundle), bundled_layout(bundle))


def south_of_the_river(placement):
    def is_south(point):
        reaches = [
            (a, b) for a, b in pairwise(placement.river) if (a.real < point.real) != (b.real < point.real)
        ]
        heights = [a.imag + (b - a).imag * (point - a).real / (b - a).real for a, b in reaches]
        return sum(height < point.imag for height in heights) % 2

    return {name for name, mark in placement.marks.items() if is_south(mark.centre)}


def test_the_layout_has_no_faults(bundle):
    assert layout_faults(bundled(bundle).data, bundled_layout(bundle)) == []


def test_every_hop_of_every_line_is_drawn_once(graph, placement):
    hops = [(hop.line, *sorted((hop.station, hop.to))) for hop in placement.hops]
    real = {(line, *sorted((name, to))) for name in graph.stations for to, line in graph.segments(name)}
    assert sorted(hops) == sorted(real)


def test_every_segment_runs_at_a_multiple_of_45_degrees(placement):
    assert drawn.skew_hops(placement) == []


def test_no_label_is_on_another(labels):
    assert drawn.names_on_names(labels) == []


def test_no_label_is_on_a_line_a_station_a_walkway_or_the_river(placement, labels):
    assert drawn.names_on_lines(placement, labels) == []


def test_every_label_is_nearer_its_own_station_than_any_other(bundle, placement, labels):
    strays = drawn.names_nearer_another_station(placement, labels)
    # A bold name in the heart of Paris may pass near a tick, which points away from it to a plain one.
    assert [name for name in strays if not (bundle == "paris" and labels[name].bold)] == []


def test_lines_that_share_track_lie_side_by_side(placement):
    assert drawn.lines_on_lines(placement) == []


def test_no_line_runs_through_a_station_it_does_not_call_at(placement):
    assert drawn.stations_passed_without_calling(placement) == []


def test_a_tick_stands_on_straight_track(bundle, graph, placement):
    for mark in placement.marks.values():
        # Only London's forks are drawn beyond their stations.
        if not mark.rings and (bundle == "london-1999" or len(graph.neighbours(mark.name)) < 3):
            assert all(abs(unit(call.heading / mark.across).real) < 0.01 for call in mark.calls), mark.name


def test_interchanges_have_rings_and_plain_stations_do_not(graph, placement):
    ringed = {name for name, mark in placement.marks.items() if mark.rings}
    assert ringed == {*graph.interchanges, *filter(graph.walkways, graph.stations), graph.goal}


def test_every_station_is_on_its_own_bank_of_the_thames():
    south = south_of_the_river(placed("london-1999"))
    assert south == {name.strip() for name in SOUTH_OF_THE_THAMES.split(",")}


@pytest.mark.parametrize(
    ("city", "south", "north"),
    [
        ("paris", SOUTH_OF_THE_SEINE, NORTH_OF_THE_SEINE),
        ("sydney", ("Circular Quay", "Rhodes", "Camellia"), ("Milsons Point", "Meadowbank", "Rydalmere")),
    ],
)
def test_stations_by_the_water_are_on_their_own_banks(city, south, north):
    assert south_of_the_river(placed(city)) & {*south, *north} == set(south)


@pytest.mark.parametrize(
    ("city", "inner", "outer"),
    [
        ("london-1999", ("Oxford Circus", "Tottenham Court Road"), ("Theydon Bois", "Epping")),
        ("paris", ("Châtelet", "Hôtel de Ville"), ("Créteil–Préfecture", "Pointe du Lac")),
        ("sydney", ("Town Hall", "Wynyard"), ("Heathcote", "Waterfall")),
    ],
)
def test_the_centre_is_enlarged(city, inner, outer):
    marks = placed(city).marks

    def apart(a, b):
        return abs(marks[a].centre - marks[b].centre)

    # On the ground the inner pair is less than half as far apart as the outer.
    assert apart(*inner) > 2 * apart(*outer)


def test_every_station_is_labelled_with_its_full_name(graph, svg):
    stations = ElementTree.fromstring(svg).iterfind("*[@data-station]")
    written = {
        g.get("data-station"): " ".join(g.itertext()).replace("- ", "-").replace("– ", "–") for g in stations
    }
    assert written == {name: name for name in graph.stations}


def test_the_key_names_every_line(graph, svg):
    key = "".join(ElementTree.fromstring(svg).find("*[@class='key']").itertext())
    assert all(f"{line.name} ({line.code})" in key for line in graph.lines.values())


def test_the_file_is_under_40_kb_compressed(svg):
    assert len(gzip.compress(svg.encode())) < 40_000


def test_the_file_has_nothing_that_the_content_security_policy_forbids(svg):
    elements = list(ElementTree.fromstring(svg).iter())
    assert {e.tag.partition("}")[2] for e in elements} == {"svg", "title", "rect", "g", "path", "text"}
    assert not any("style" in element.attrib for element in elements)
