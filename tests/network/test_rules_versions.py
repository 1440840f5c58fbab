import pytest

from games.engine.registry import open_table
from network.graph import from_data
from tests.network.graph.test_record import made_of


@pytest.mark.parametrize(("version", "station"), [(1, "かぎや"), (2, None)])
def test_a_game_compares_station_names_as_its_rules_version_does(version, station):
    graph = from_data(made_of([("A", ["かぎや", "Forge", "Mill", "Quay"])]))
    rules = open_table("mornington", ["Ann", "Bob", "Cy"], {}, version, graph)
    assert rules.graph.find_station("かきや") == station
