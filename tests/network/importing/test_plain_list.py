"""A plain list of stations and connections."""

import pytest
from msgspec.structs import replace

from games.engine.chance import Chance
from games.engine.registry import open_table
from network.graph import Graph, NetworkError, bundled
from network.graph.bundle import bundled_layout
from network.graph.checks import faults_in
from network.importing import deriving
from tests.network.importing.feeds import built_from

IN_ORDER = "Line,Station\nRed,Ash\nRed,Beech\nRed,Cedar\nRed,Date\nBlue,Oak\nBlue,beech\nBlue,Pine\n"
PAIRS = "My metro\n\nFrom;To;Line\nAsh;Beech;Red\nCedar;Beech;Red\nCedar;Date;red\n"
PAIRS += "Oak;Beech;Blue\nBeech;Pine;Blue\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "list.csv").write_text(text)
        return built_from(tmp_path / "list.csv", goal="")[0]

    return read_text


@pytest.mark.parametrize("text", [IN_ORDER, PAIRS])
def test_stations_in_order_and_pairs_give_the_same_lines(read, text):
    graph = read(text)
    assert [line.name for line in graph.lines.values()] == ["Red", "Blue"]
    assert graph.runs_through("Ash", "Beech", "Cedar", "RED") and graph.termini == {
        "Ash",
        "Date",
        "Oak",
        "Pine",
    }


def test_connections_with_no_line_are_shared_out_among_lines(read):
    graph = read("from,to\nAsh,Beech\nBeech,Cedar\nCedar,Date\nBeech,Oak\n")
    assert len(graph.lines) == 2 and graph.neighbours("Beech") == ("Ash", "Cedar", "Oak")


def test_with_coordinates_no_train_runs_from_one_branch_to_the_other(read):
    rows = "Ash,Fork,R,51,0\nFork,North,R,51,0.01\nFork,South,R,,\nNorth,,,51.005,0.02\nSouth,,,50.995,0.02"
    graph = read(f"station,to,line,lat,lon\n{rows}")
    assert graph.runs_through("Ash", "Fork", "South", "R") and not graph.runs_through(
        "North", "Fork", "South", "R"
    )


def test_a_fault_names_its_row(read):
    with pytest.raises(NetworkError, match="csv, row 3: A station cannot be connected to itself"):
        read("from,to\nAsh,Beech\nBeech,beech\n")


def test_a_large_enough_map_gets_czech_starts_with_nobody_in_check():
    london = bundled()
    graph = Graph(deriving.with_starts(replace(london.data, starts=()), bundled_layout()))
    rules = open_table("czech", ["A", "B", "C", "D"], {}, graph=graph)
    state = rules.set_up({}, Chance("seed")).state
    assert not faults_in(graph.data) and not any(rules.checks(state, name) for name in "ABCD")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Hub,S{0},", "Hub is connected to 2,500 stations"),
        ("A{0},B{0},Red", "5,000 stations, and the limit is 2,000"),
        ("A,B,L{0}", "over 300 lines"),
    ],
)
def test_a_list_far_past_a_limit_is_refused_before_it_is_mended(read, row, reason):
    with pytest.raises(NetworkError, match=reason):
        read("from,to,line\n" + "\n".join(map(row.format, range(2500))))


def test_pieces_are_joined_one_through_another(read):
    ends = {"A": 0, "B": 1, "C": 1.001, "D": 2, "E": 2.001, "F": 3, "Far": 8, "Off": 9}
    rows = [f"L{place // 2},{name},51,{east:.4f}" for place, (name, east) in enumerate(ends.items())]
    assert set(read("line,station,lat,lon\n" + "\n".join(rows)).stations) == {"A", "B", "D", "F"}


def test_a_station_whose_line_was_left_blank_is_named(tmp_path):
    (tmp_path / "list.csv").write_text(IN_ORDER.replace("Red,Cedar", ",Cedar"))
    assert "no row puts them on a line: Cedar" in built_from(tmp_path / "list.csv")[1]


def test_long_names_that_differ_only_at_the_end_stay_two_stations(read):
    stem = "Aeroporto Internacional Governador Franco Montoro Terminal"
    assert len(read(IN_ORDER.replace("Ash", f"{stem} 1").replace("Date", f"{stem} 2")).stations) == 6
