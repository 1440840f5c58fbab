"""Reading feeds as agencies publish them."""

import random

import pytest

from network.graph import NetworkError
from network.importing.gtfs import feed, trips
from tests.network.importing.feeds import ALONG, ROW, built_from, tables, write


@pytest.fixture
def read(tmp_path):
    return lambda files, **choices: built_from(write(tmp_path / "feed.zip", files), **choices)


def test_express_skips_and_rare_depot_runs_are_left_out_but_a_rare_branch_is_not(read):
    stops = [*ROW, "Depot 6 0", "Oak 3 1", "Pine 3 2", "Yew 3 3"]
    runs = {ALONG: 60, "Fir Cedar Ash": 40, f"{ALONG} Depot": 1, "Ash Beech Cedar Oak Pine Yew": 1}
    graph, notes = read(tables(stops, {"S 1": runs, "X 1": {"Ash Date Fir": 9}}))
    assert graph.neighbours("Cedar") == ("Beech", "Date", "Oak") and graph.termini == {"Ash", "Fir", "Yew"}
    assert graph.runs_through("Beech", "Cedar", "Oak", "S") and not graph.runs_through(
        "Oak", "Cedar", "Date", "S"
    )
    assert "call there: Depot." in notes and "expresses of other lines: X." in notes


@pytest.mark.parametrize("runs", [{"N E S W N": 5}, {"N E S": 5, "S W N": 5}])
def test_a_loop_is_found_and_can_be_ridden_all_the_way_round(read, runs):
    graph, _ = read(tables(["N 0 -1", "E 1 0", "S 0 1", "W -1 0"], {"O 1": runs}))
    assert all(graph.runs_through(*way, "O") for way in ("NES", "ESW", "SWN", "WNE"))


def test_platforms_are_merged_and_namesakes_are_kept_apart(read):
    stops = [
        *ROW,
        "c1 2 0 Cedar Cedar 1",
        "h1 2 2 - HIGH ROAD Platform 1",
        "h2 2.1 2 - High Road (Southbound)",
    ]
    stops += ["far 6 0 - High Road", "Gate 2 1"]
    routes = {"1 1": {f"{ALONG} far": 5}, "2 1": {"c1 Gate h1": 5, "h2 Gate c1": 5}}
    graph, _ = read(tables(stops, routes))
    assert graph.lines_at("Cedar") == ("1", "2")
    assert graph.termini == {"Ash", "High Road (Line 1)", "High Road (Line 2)"}


def test_a_short_transfer_is_an_interchange_and_a_longer_one_a_walkway(read):
    files = tables(
        [*ROW, "Near 1 0.05", "Mid 2 1", "Far 4 0.5"], {"1 1": {ALONG: 5}, "2 1": {"Near Mid Far": 5}}
    )
    files["transfers.txt"] = [
        "from_stop_id,to_stop_id,transfer_type",
        "Beech,Near,2",
        "Far,Elm,2",
        "Mid,Mid,2",
    ]
    graph, _ = read(files)
    assert graph.lines_at("Beech") == ("1", "2") and graph.walkways("Far") == ("Elm",)


def test_a_map_in_pieces_is_joined_where_it_nearly_meets_and_otherwise_cut_down(read):
    stops = [*ROW, "Near 1 0.4", "Mid 2 2", "Isle 9 9", "Pier 9 8"]
    graph, notes = read(tables(stops, {"1 1": {ALONG: 5}, "2 1": {"Near Mid": 5}, "3 2": {"Isle Pier": 5}}))
    assert list(graph.lines) == ["1", "2"] and "Near is made part of Beech" in notes and "Isle, Pier" in notes


def test_rail_and_metro_are_taken_unless_others_are_chosen(read):
    files = tables([*ROW, "Mall 2 1"], {"M 401": {ALONG: 5}, "B 3": {"Cedar Mall": 5}})
    assert [list(read(files, routes=wanted)[0].lines) for wanted in ([], ["M", "Bus"])] == [["M"], ["M", "B"]]
    with pytest.raises(NetworkError, match="No route has the id, name or mode “Z”"):
        read(files, routes=["Z"])


def test_the_order_of_rows_a_folder_a_byte_order_mark_and_spaces_change_nothing(read, tmp_path):
    files = tables(ROW, {"1 1": {ALONG: 3}})
    clean = read(files)[0].data
    random.Random(1).shuffle(rows := files["stop_times.txt"][1:])
    files["stop_times.txt"] = [
        "trip_id, stop_id, stop_sequence",
        *(row.replace(",", ", ") for row in rows),
        "",
    ]
    odd = write(tmp_path / "odd.zip", {f"feed/{name}": rows for name, rows in files.items()}, "utf-8-sig")
    assert built_from(odd)[0].data.stations == clean.stations


@pytest.mark.parametrize(
    ("name", "row", "fault"),
    [
        ("stop_times.txt", "t0,Nowhere,99", "stop_times.txt, row 8: stops.txt has no stop “Nowhere”."),
        ("stop_times.txt", "t0,Ash,last", "stop_times.txt, row 8: The stop_sequence must be a whole number"),
        ("stops.txt", "Ash,Ash,north,0,", "stops.txt, row 8: “north” and “0” are not a latitude"),
        ("routes.txt", "2,2,train", "routes.txt, row 3: The route_type must be a whole number"),
    ],
)
def test_a_fault_names_its_file_and_row(read, name, row, fault):
    files = tables(ROW, {"1 1": {ALONG: 1}})
    files[name].append(row)
    with pytest.raises(NetworkError, match=fault):
        read(files)


@pytest.mark.parametrize("name", ["stops.txt", "transfers.txt"])
@pytest.mark.parametrize(
    "spoil", [lambda rows: ["Treetown", *rows], lambda rows: [rows[0].replace(",", ";")]]
)
def test_a_table_that_a_spreadsheet_has_saved_in_its_own_way_is_refused_and_not_passed_over(
    read, name, spoil
):
    files = tables(ROW, {"1 1": {ALONG: 1}}) | {"transfers.txt": ["from_stop_id,to_stop_id", "Ash,Elm"]}
    with pytest.raises(NetworkError, match=f"{name}, row 1: A GTFS table begins with .* commas between"):
        read(files | {name: spoil(files[name])})


def test_blank_lines_decomposed_accents_and_a_data_frames_numbers_are_read_as_meant(read):
    files = tables([*ROW, "Gum 4 0.5 - E\u0301GLISE"], {"1 1": {f"{ALONG} Gum": 1}})
    files["transfers.txt"] = ["", "from_stop_id,to_stop_id,transfer_type", "Gum,Elm,3.0"]
    files["frequencies.txt"] = ["", ""]
    graph, _ = read(files)
    assert graph.termini == {"Ash", "Église"} and not graph.data.walkways


def test_a_misspelt_goal_is_not_guessed(read):
    with pytest.raises(NetworkError, match="Is it Cedar"):
        read(tables(ROW, {"1 1": {ALONG: 1}}), goal="Ceder")


def test_a_zip_bomb_and_a_feed_past_the_limits_are_refused(read, monkeypatch):
    files = tables(ROW, {"1 1": {ALONG: 3}})
    with pytest.raises(NetworkError, match="unpacks to over 200 times its size"):
        read(files | {"stop_times.txt": ["0" * 2 * feed.SMALL]})
    monkeypatch.setattr(trips, "MOST_STOP_TIMES", 10)
    with pytest.raises(NetworkError, match="The limits are 10 stop times"):
        read(files)
