from network.graph import Graph, from_data
from network.graph.files import read_files
from network.graph.hops import join_hops
from network.graph.rows import Route
from tests.network import toytown
from tests.network.graph.test_record import made_of

HOPS = made_of([("A", pair) for pair in [(2, 3), (1, 2), (4, 3), (2, 1)]])


def test_hops_in_any_order_and_direction_are_joined():
    assert join_hops(from_data(HOPS).data).routes == (Route("A", ("1", "2", "3", "4")),)


def test_a_network_in_a_record_is_not_joined():
    assert not from_data(HOPS).runs_through("1", "2", "3", "A")


def test_hops_that_come_round_make_a_loop():
    hops = "Market|Town Hall\nRG,Town Hall|Château\nRG,Château|Market"
    data, _, _ = read_files(toytown.files(("routes.csv", "Market|Town Hall|Château,yes", hops)))
    assert data == read_files(toytown.files())[0]


def test_a_fork_is_named_and_not_guessed():
    edits = [
        ("routes.csv", "Market|King’s Fork|D", "King’s Fork|D"),
        ("routes.csv", "Fork|Zoo", "Fork\nRD,King’s Fork|Zoo"),
    ]
    data, _, (note,) = read_files(toytown.files(*edits))
    assert str(note).startswith("routes.csv: No train on line RD runs through King’s Fork.")
    assert not Graph(data).runs_through("Market", "King’s Fork", "Zoo", "RD")
