import pytest

from network.graph import NetworkError, bundled
from network.graph.bundle import SLUGS, bundled_layout, folder_of
from network.graph.files import read_files
from network.models import digest_of

paris, sydney = bundled("paris"), bundled("sydney")


@pytest.mark.parametrize("bundle", SLUGS)
def test_the_files_pass_every_check_of_an_import(bundle):
    files = [(path.name, path.read_bytes()) for path in folder_of(bundle).glob("*.csv")]
    assert read_files(files)[:2] == (bundled(bundle).data, bundled_layout(bundle))


def test_a_released_network_never_changes():
    """Records name these, so a change would alter games that have been played."""
    assert [digest_of(bundled(bundle).data)[:12] for bundle in SLUGS] == [
        "f80c24e9d12f",
        "32895bf84f35",
        "9cbafd2f66ab",
    ]


def test_a_network_is_found_by_its_name_in_any_case():
    assert (bundled("Paris"), bundled("SYDNEY")) == (paris, sydney)
    with pytest.raises(NetworkError, match="London 1999, Paris and Sydney are"):
        bundled("Lyon")


@pytest.mark.parametrize(
    ("graph", "line", "stations", "runs"),
    [
        (paris, "M13", "Place de Clichy|La Fourche|Brochant", True),
        (paris, "M13", "Guy Môquet|La Fourche|Brochant", False),
        (paris, "M7", "Porte d'Italie|Maison Blanche|Le Kremlin-Bicêtre", False),
        (paris, "M7B", "Pré Saint-Gervais|Danube|Botzaris", True),
        (paris, "M7B", "Danube|Botzaris|Place des Fêtes", False),
        (paris, "M10", "Charles Michels|Javel–André Citroën|Mirabeau", True),
        (sydney, "T2", "Museum|Central|Redfern", True),
        (sydney, "T2", "Museum|Central|Town Hall", False),
        (sydney, "T8", "Green Square|Central|Museum", True),
        (sydney, "T8", "Green Square|Central|Redfern", False),
        (sydney, "T1", "Redfern|Strathfield|Lidcombe", True),
        (sydney, "T4", "Loftus|Sutherland|Kirrawee", False),
    ],
)
def test_trains_follow_the_real_branches_and_loops(graph, line, stations, runs):
    before, station, after = stations.split("|")
    assert {before, after} <= set(graph.neighbours(station, line))
    assert graph.runs_through(before, station, after, line) is runs


@pytest.mark.parametrize(
    ("graph", "typed", "station"),
    [
        (paris, "chateau d’eau", "Château d'Eau"),
        (paris, "Etoile", "Charles de Gaulle–Étoile"),
        (paris, "Strasbourg - St Denis", "Strasbourg–Saint-Denis"),
        (paris, "montparnasse-bienvenue", "Montparnasse–Bienvenüe"),
        (paris, "La Courneuve - 8 Mai 1945", "La Courneuve–8 Mai 1945"),
        (sydney, "Mt. Druitt", "Mount Druitt"),
        (sydney, "King's Cross", "Kings Cross"),
        (sydney, "Central station", "Central"),
    ],
)
def test_a_station_is_read_as_people_type_it(graph, typed, station):
    assert graph.find_station(typed) == station


def test_a_line_in_paris_is_read_as_people_type_it():
    assert {paris.find_line(typed) for typed in ("4", "m4", "Line 4", "ligne 4")} == {"M4"}
    assert {paris.find_line(typed) for typed in ("7bis", "7 bis", "7b", "Ligne 7 bis")} == {"M7B"}


@pytest.mark.parametrize("graph", [paris, sydney])
def test_no_czech_piece_can_be_taken_on_the_first_turn(graph):
    owners = {name: start.quadrant for start in graph.data.starts for name in (start.station, start.tourist)}
    for start in graph.data.starts:
        enemies = {name for name, quadrant in owners.items() if quadrant != start.quadrant}
        runs = [ride.path[-1] for ride in graph.runs(start.station, owners.keys() - enemies, enemies)]
        tunnels, straddles = graph.same_current(start.station), graph.at_hops(start.station, 3)
        reach = {"Driver": runs, "Inspector": [*runs, *tunnels], "Busker": straddles, "Commuter": []}
        assert enemies.isdisjoint([*reach[start.piece], *graph.neighbours(start.tourist)])
