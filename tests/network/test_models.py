import pytest
from django.core.management import call_command
from msgspec.structs import replace

from network.actions import export_network, import_network
from network.graph import bundled, from_data
from network.graph.bundle import bundled_layout
from network.graph.files import read_files
from network.models import Network, graph_for
from tests.network import toytown

pytestmark = pytest.mark.django_db
BUNDLED = ["London 1999", "Paris", "Sydney"]


def test_london_is_there_after_the_first_migrate():
    london = Network.objects.default()
    assert (str(london), london.stations.count(), london.lines.count()) == ("London 1999", 297, 13)
    assert london.graph is bundled()
    assert london.for_record() == "London 1999"


@pytest.mark.django_db(transaction=True)
def test_each_city_is_there_once_after_a_flush_and_another_migrate():
    call_command("flush", interactive=False)
    call_command("migrate", "network", verbosity=0)
    assert [network.name for network in Network.objects.all()] == BUNDLED


def test_every_fact_survives_the_database():
    data = replace(bundled().data, name="Another London")
    network = Network.objects.get(pk=Network.objects.add_version(data, bundled_layout()).pk)
    assert (network.graph.data, network.layout) == (data, bundled_layout())
    assert from_data(network.for_record()).data == data


def test_the_graph_is_built_once(django_assert_num_queries):
    network = import_network(toytown.files()).network
    graph, fetched = graph_for(network.pk), Network.objects.get(pk=network.pk)
    with django_assert_num_queries(0):
        assert graph_for(network.pk) is fetched.graph is graph


def test_an_edit_makes_a_new_version_and_leaves_the_old_one():
    first = import_network(toytown.files()).network
    second = import_network(toytown.files(("stations.csv", "Zoo,3,9", "Zoo,3,50"))).network
    assert [graph_for(network.pk).stations["Zoo"].current for network in (first, second)] == [9, 50]
    assert [str(network) for network in Network.objects.current()] == [*BUNDLED, "Toytown (version 2)"]
    with pytest.raises(TypeError, match="cannot be changed"):
        first.save()


def test_importing_the_latest_version_again_changes_nothing():
    imported = import_network(list(export_network(Network.objects.default()).items()))
    assert (imported.is_new, Network.objects.count()) == (False, len(BUNDLED))


def test_london_redrawn_is_still_london_in_a_record():
    files = export_network(Network.objects.default())
    del files["river.csv"]
    redrawn = import_network(list(files.items())).network
    assert (redrawn.version, redrawn.layout.river, redrawn.for_record()) == (2, (), "London 1999")


def test_an_edited_london_goes_into_a_record_whole():
    edited = Network.objects.add_version(replace(bundled().data, goal="Oval"), bundled_layout())
    assert Network.objects.default() == edited
    assert edited.for_record()["goal"] == "Oval"


def test_a_release_that_corrects_london_adds_a_version():
    Network.objects.all().delete()
    old = Network.objects.add_version(
        *read_files(toytown.everywhere("Toytown", "London 1999"))[:2], bundled=True
    )
    Network.objects.install_bundled()
    assert Network.objects.default().graph is bundled()
    assert (len(old.graph.stations), len(old.layout.positions)) == (6, 6)


def test_an_upgrade_leaves_the_owners_own_paris_as_it_was(client):
    Network.objects.filter(slug="paris").delete()
    own = import_network(toytown.everywhere("Toytown", "Paris")).network
    layout = own.layout
    for _ in range(2):
        Network.objects.install_bundled()
    theirs, ours = Network.objects.current().filter(name__startswith="Paris")
    assert (theirs, theirs.layout, theirs.for_record()["goal"]) == (own, layout, "Town Hall")
    assert (str(ours), ours.graph, ours.for_record()) == ("Paris (bundled)", bundled("paris"), "Paris")
    credited = ["Metro Memory" in client.get(each.get_absolute_url()).text for each in (theirs, ours)]
    assert credited == [False, True]


def test_a_network_stored_under_a_slug_without_vowel_signs_gets_the_next_version():
    import_network(toytown.everywhere("Toytown", "कोमल"))
    Network.objects.filter(name="कोमल").update(slug="क-मल")
    second = Network.objects.add_version(replace(bundled().data, name="कोमल"), bundled_layout())
    assert (second.slug, second.version) == ("क-मल", 2)
