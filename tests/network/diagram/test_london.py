import gzip
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from network.diagram import render
from network.diagram.geometry import Box, is_octilinear, unit
from network.diagram.labels import place_labels
from network.diagram.placement import LINE, place_network
from network.graph import bundled
from network.graph.bundle import bundled_layout
from network.graph.layout import layout_faults

SOUTH_OF_THE_THAMES = """
Balham, Bermondsey, Borough, Brixton, Canada Water, Clapham Common, Clapham North, Clapham South,
Colliers Wood, East Putney, Elephant & Castle, Kennington, Kew Gardens, Lambeth North, London Bridge,
Morden, New Cross, New Cross Gate, North Greenwich, Oval, Richmond, Rotherhithe, South Wimbledon,
Southfields, Southwark, Stockwell, Surrey Quays, Tooting Bec, Tooting Broadway, Vauxhall, Waterloo,
Wimbledon, Wimbledon Park
"""
london = bundled()


@pytest.fixture(scope="module")
def placement():
    return place_network(london, bundled_layout())


@pytest.fixture(scope="module")
def labels(placement):
    return place_labels(placement)


@pytest.fixture(scope="module")
def svg():
    return render(london, bundled_layout())


def test_the_layout_has_no_faults():
    assert layout_faults(london.data, bundled_layout()) == []


def test_every_hop_of_every_line_is_drawn_once(placement):
    drawn = [(hop.line, *sorted((hop.station, hop.to))) for hop in placement.hops]
    real = {(line, *sorted((name, to))) for name in london.stations for to, line in london.segments(name)}
    assert sorted(drawn) == sorted(real)


def test_every_segment_runs_at_a_multiple_of_45_degrees(placement):
    skew = [hop for hop in placement.hops if not all(is_octilinear(b - a) for a, b in pairwise(hop.points))]
    assert skew == []


def test_no_label_is_on_another(labels):
    assert [(a, b) for a, b in combinations(labels, 2) if labels[a].box.overlaps(labels[b].box)] == []


def test_no_label_is_on_a_line_a_station_a_walkway_or_the_river(placement, labels):
    strokes = list(placement.strokes())
    assert [name for name, label in labels.items() if any(map(label.box.meets, strokes))] == []


def test_every_label_is_nearer_its_own_station_than_any_other(placement, labels):
    def nearest(box):
        calls = ((call.point, mark.name) for mark in placement.marks.values() for call in mark.calls)
        return min(calls, key=lambda call: abs(box.nearest(call[0]) - call[0]))[1]

    assert [name for name, label in labels.items() if nearest(label.box) != name] == []


def test_lines_that_share_track_lie_side_by_side(placement):
    for mark in placement.marks.values():
        for one, other in combinations(mark.calls, 2):
            if one.line != other.line and abs(one.heading - other.heading) < 0.01:
                apart = ((one.point - other.point) / one.heading).imag
                assert abs(apart) >= LINE, (mark.name, one.line, other.line)


def test_no_line_runs_through_a_station_it_does_not_call_at(placement):
    from_stations = {name: Box.around([mark.centre]).grown(2) for name, mark in placement.marks.items()}
    for hop in placement.hops:
        legs = [(a, b, LINE / 2) for a, b in pairwise(hop.points)]
        passed = {name for name, box in from_stations.items() if any(map(box.meets, legs))}
        assert passed <= {hop.station, hop.to}


def test_a_tick_stands_on_straight_track(placement):
    for mark in placement.marks.values():
        if not mark.rings:
            assert all(abs(unit(call.heading / mark.across).real) < 0.01 for call in mark.calls), mark.name


def test_interchanges_have_rings_and_plain_stations_do_not(placement):
    ringed = {name for name, mark in placement.marks.items() if mark.rings}
    assert ringed - london.interchanges == {
        "Bow Church",
        "Bow Road",
        "Monument",
        "Tower Gateway",
        london.goal,
    }
    assert london.interchanges <= ringed


def test_every_station_is_on_its_own_bank_of_the_thames(placement):
    def is_south(point):
        reaches = [
            (a, b) for a, b in pairwise(placement.river) if (a.real < point.real) != (b.real < point.real)
        ]
        heights = [a.imag + (b - a).imag * (point - a).real / (b - a).real for a, b in reaches]
        return sum(height < point.imag for height in heights) % 2

    south = {name for name, mark in placement.marks.items() if is_south(mark.centre)}
    assert south == {name.strip() for name in SOUTH_OF_THE_THAMES.split(",")}


def test_the_centre_is_enlarged(placement):
    def apart(a, b):
        return abs(placement.marks[a].centre - placement.marks[b].centre)

    # On the index the first pair is under 1 km apart, and the second over 2 km.
    assert apart("Oxford Circus", "Tottenham Court Road") > 2 * apart("Theydon Bois", "Epping")


def test_every_station_is_labelled_with_its_full_name(svg):
    stations = ElementTree.fromstring(svg).iterfind("*[@data-station]")
    written = {g.get("data-station"): " ".join(g.itertext()).replace("- ", "-") for g in stations}
    assert written == {name: name for name in london.stations}


def test_the_key_names_every_line(svg):
    key = "".join(ElementTree.fromstring(svg).find("*[@class='key']").itertext())
    assert all(f"{line.name} ({line.code})" in key for line in london.lines.values())


def test_the_file_is_under_40_kb_compressed(svg):
    assert len(gzip.compress(svg.encode())) < 40_000


def test_the_file_has_nothing_that_the_content_security_policy_forbids(svg):
    elements = list(ElementTree.fromstring(svg).iter())
    assert {e.tag.partition("}")[2] for e in elements} == {"svg", "title", "rect", "g", "path", "text"}
    assert not any("style" in element.attrib for element in elements)
