import copy
import dataclasses
import pickle
import random
from itertools import pairwise

import pytest

from network.graph import NetworkError, bundled

LONDON = bundled()
T4, T123 = "Heathrow Terminal 4", "Heathrow Terminals 1, 2, 3"


def ends(rides):
    return {ride.end for ride in rides}


def test_london_has_its_known_figures():
    assert (len(LONDON.stations), len(LONDON.lines), len(LONDON.termini)) == (297, 13, 25)
    assert sum(len(LONDON.segments(name)) for name in LONDON.stations) == 2 * 401
    assert [len(LONDON.segments(name)) for name in ("Camden Town", "Baker Street", "Brixton")] == [4, 10, 1]
    assert (LONDON.goal, LONDON.meridian) == ("Mornington Crescent", "Tottenham Court Road")
    assert LONDON.termini - LONDON.gold_termini == {"Edgware", "Mill Hill East", "High Barnet"}


def test_a_run_from_angel_reaches_41_stations_and_misses_the_charing_cross_branch():
    reached = ends(LONDON.runs("Angel"))
    assert len(reached) == 41
    assert {"Euston", "Edgware", "Morden"} <= reached
    assert not {"Mornington Crescent", "Warren Street", "Waterloo"} & reached


def test_a_run_ends_at_a_stop_and_short_of_a_block():
    runs = LONDON.runs("Angel", blocked={"Moorgate"}, stops={"Euston"})
    assert ends(runs) == {"Old Street", "King's Cross St. Pancras", "Euston"}


def test_a_run_goes_round_the_circle_both_ways_but_never_home():
    runs = LONDON.runs("Temple", line="CL")
    assert (len(runs), len(ends(runs))) == (52, 26)


def test_a_ride_cannot_double_back_through_a_junction():
    assert "Kentish Town" not in ends(LONDON.rides("Chalk Farm", 2) + LONDON.rides("Chalk Farm", 3))
    assert not LONDON.runs_through("Chalk Farm", "Camden Town", "Kentish Town", "NT")
    assert LONDON.runs_through("Chalk Farm", "Camden Town", "Euston", "NT")


def test_a_change_of_line_is_a_step():
    assert ends(LONDON.rides("Brixton", 2)) == {"Vauxhall"}
    ride = next(ride for ride in LONDON.rides("Brixton", 3) if ride.end == "Oval")
    assert ride.path == ("Brixton", "Stockwell", "Oval")
    assert (ride.lines, ride.line, ride.changes, ride.steps) == (("VC", "NT"), "NT", ("Stockwell",), 3)


def test_a_ride_ends_early_only_at_a_terminus():
    assert [(ride.end, ride.steps) for ride in LONDON.rides("Theydon Bois", 3)] == [
        ("Buckhurst Hill", 3),
        ("Epping", 1),
    ]
    assert ends(LONDON.rides("Theydon Bois", 3, blocked={"Loughton"})) == {"Epping"}
    assert LONDON.rides("Theydon Bois", 0) == []


def rides_by_the_rules(start, steps, blocked):
    """The rule as written, working from the routes and sharing nothing with the graph's search."""
    ways = [(r.line, stops) for r in LONDON.data.routes for stops in (r.stops, r.stops[::-1])]
    threes = {(line, *stops[i : i + 3]) for line, stops in ways for i in range(len(stops))}
    hops = {}
    for line, stops in ways:
        for a, b in pairwise(stops):
            hops.setdefault(a, set()).add((b, line))

    def onward(path, lines, used):
        if lines and (used == steps or len({b for b, _ in hops[path[-1]]}) == 1):
            yield path, lines
        for station, line in hops[path[-1]]:
            stays = lines[-1:] == (line,)
            cost = 1 if stays or not lines else 2
            reverses = stays and (line, *path[-2:], station) not in threes
            if station not in (*path, *blocked) and used + cost <= steps and not reverses:
                yield from onward((*path, station), (*lines, line), used + cost)

    return sorted(onward((start,), (), 0))


@pytest.mark.parametrize("start", ["Baker Street", "Hatton Cross", "Woodford", "Poplar", "Earl's Court"])
def test_rides_of_every_length_agree_with_the_rule_as_written(start):
    blocked = set(random.Random(start).sample(list(LONDON.hops_from(start))[3:40], 3))
    for steps, rides in enumerate(LONDON.rides_up_to(start, 10, blocked)):
        assert sorted((ride.path, ride.lines) for ride in rides) == rides_by_the_rules(start, steps, blocked)


def test_the_preferred_way_has_the_fewest_changes_and_then_the_earliest_line():
    ways = [ride for ride in LONDON.rides("Temple", 4) if ride.end == "Victoria"]
    assert min(ways, key=LONDON.preference).lines == ("CL",) * 4
    best = min(LONDON.rides("Oxford Circus", 5), key=LONDON.preference)
    assert (best.line, best.changes) == ("BL", ())


def test_a_shunt_goes_its_full_distance_unless_it_reaches_a_terminus():
    assert ends(LONDON.shunts("Theydon Bois", 2)) == {"Epping", "Loughton"}
    assert LONDON.shunts("Theydon Bois", 0) == []


def test_a_shunt_may_go_round_the_heathrow_loop_and_back():
    assert (T4, T123, "Hatton Cross", "Hounslow West") in [ride.path for ride in LONDON.shunts(T4, 3)]
    assert ends(LONDON.shunts("Hounslow West", 5)) >= {"Hounslow West"}


def test_shortest_hops_ignore_lines_and_walkways():
    assert LONDON.hops("Chalk Farm", "Kentish Town") == 2
    assert LONDON.hops("Bow Church", "Bow Road") == 4
    assert LONDON.walkways("Bow Road") == ("Bow Church",)
    assert LONDON.at_hops("Brixton", 2) == ("Clapham North", "Oval", "Vauxhall")
    assert dict(LONDON.hops_from("Epping", {"Debden"})) == {"Epping": 0, "Theydon Bois": 1}


def test_an_interchange_is_where_lines_part():
    runs = LONDON.runs("Hillingdon", stops=LONDON.interchanges)
    assert ends(runs) & LONDON.interchanges == {"Rayners Lane"}
    assert "Camden Town" not in LONDON.interchanges


def test_a_charge_tunnel_leads_to_the_stations_of_equal_current():
    assert LONDON.same_current("Angel") == ("Bank", "Knightsbridge", "Marble Arch")
    assert LONDON.same_current("Amersham") == ()


def test_the_start_table_has_the_tourists_that_section_4_names():
    tourists = {start.station: start.tourist for starts in LONDON.starts.values() for start in starts}
    assert list(LONDON.starts) == ["NE", "SE", "SW", "NW"]
    assert [tourists[name] for name in (T4, "Stratford", "Tower Gateway")] == [
        T123,
        "Pudding Mill Lane",
        "Shadwell",
    ]


def test_the_graph_is_built_once_and_cannot_be_changed():
    assert bundled("London 1999") is LONDON is copy.deepcopy(LONDON)
    with pytest.raises(dataclasses.FrozenInstanceError):
        LONDON.termini = frozenset()
    with pytest.raises(TypeError):
        LONDON.hops_from("Bank")["Oval"] = 0


def test_a_graph_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(LONDON)).termini == LONDON.termini


def test_an_unknown_bundled_name_is_refused():
    with pytest.raises(NetworkError, match="“Lyon” is not bundled"):
        bundled("Lyon")
