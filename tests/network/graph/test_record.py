import json
from itertools import combinations

import pytest

from network.graph import NetworkError, bundled, from_data, to_data


def faults(data):
    with pytest.raises(NetworkError) as error:
        from_data(data)
    return str(error.value).splitlines()


def made_of(routes):
    """A network with these (line, stations) routes, its stations being numbers."""
    names = sorted({str(stop) for _, stops in routes for stop in stops})
    codes = sorted({code for code, _ in routes})
    return {
        "name": "Test",
        "goal": names[0],
        "meridian": names[1],
        "stations": [{"name": name, "zones": [1], "current": 0} for name in names],
        "lines": [{"code": code, "name": f"Line {code}", "colour": "#000000"} for code in codes],
        "routes": [{"line": code, "stations": [str(stop) for stop in stops]} for code, stops in routes],
    }


def grid(size, code):
    """Rows and columns, each on the line that `code` gives its number."""
    ways = [[(a, b) for b in range(size)] for a in range(size)]
    ways += [[(b, a) for a, b in way] for way in ways]
    return [(code(number), [100 * (a + 1) + b for a, b in way]) for number, way in enumerate(ways)]


def test_london_passes_every_check_and_survives_json():
    assert from_data(json.loads(json.dumps(to_data(bundled())))).data == bundled().data


def test_every_misshapen_row_is_listed():
    data = to_data(bundled())
    data["stations"][1]["current"] = "high"
    del data["lines"][2]["colour"]
    assert [fault.split(":")[0] for fault in faults(data)] == ["stations, row 2", "lines, row 3"]


@pytest.mark.parametrize("data", [None, 7, [], {}, {"stations": 3}, {"name": "\ud800"}])
def test_what_is_no_network_is_refused(data):
    assert faults(data)[0].startswith("network: ")


@pytest.mark.parametrize(
    ("row", "change", "fault"),
    [
        (0, {"tourist": "Bank"}, "starts, row 1: The Tourist must start next to Epping, and Bank is not."),
        (1, {"station": "Debden", "tourist": "Theydon Bois"}, "starts, row 2: Two pieces start at Theydon"),
        (1, {"station": "Euston", "tourist": "Mornington Crescent"}, "starts, row 2: No piece may start on"),
        (1, {"piece": "Commuter"}, "starts, row 2: The NE Commuter is listed twice."),
        (1, {"piece": "Commuter"}, "starts: The Czech start table lacks: NE Inspector."),
    ],
)
def test_the_start_table_must_be_playable(row, change, fault):
    data = to_data(bundled())
    data["starts"][row] |= change
    assert any(found.startswith(fault) for found in faults(data))


def test_a_network_may_have_2000_stations_and_no_more():
    assert from_data(made_of([("A", range(2000))])).hops("0", "1999") == 1999
    assert faults(made_of([("A", range(2001))])) == [
        "stations: There are 2,001 stations, and the limit is 2,000."
    ]


def test_a_grid_with_an_interchange_at_every_station_is_not_too_complex():
    assert len(from_data(made_of(grid(20, lambda number: f"L{number}"))).interchanges) == 400


def test_a_map_with_too_many_rides_is_refused():
    routes = [(f"L{number}", pair) for number, pair in enumerate(combinations(range(14), 2))]
    assert "too tangled" in faults(made_of(routes))[0]


def test_a_station_with_too_many_segments_is_refused():
    assert "41 segments leave 0" in faults(made_of([("A", (0, end)) for end in range(1, 42)]))[0]


def test_a_line_that_forks_and_rejoins_without_end_is_refused():
    def side(first, second):
        return [stop for n in range(20) for stop in (10 * n, 10 * n + (first, second)[n % 2])] + [200]

    routes = [("A", side(first, second)) for first in (1, 2) for second in (1, 2)]
    assert "Line A has too many ways round its loops" in faults(made_of(routes))[0]
