import pytest
from django.core.management import CommandError, call_command

from network.models import Network
from tests.network import toytown

pytestmark = pytest.mark.django_db


def imported(folder, *edits):
    for name, content in toytown.files(*edits):
        (folder / name).write_bytes(content)
    return call_command("import_network", folder)


def test_a_folder_is_imported(tmp_path):
    assert imported(tmp_path) == (
        "Imported Toytown as version 1: 6 stations on 2 lines.\n"
        "Games: The Czech Variant is not offered here. "
        "It has no start table, which needs room for four armies."
    )


def test_a_faulty_folder_changes_nothing(tmp_path):
    with pytest.raises(
        CommandError, match=r"Nothing was imported.\nwalkways.csv, row 2: There is no station"
    ):
        imported(tmp_path, ("walkways.csv", "Zoo", "Moon"))
    assert not Network.objects.filter(bundled=False).exists()


@pytest.mark.parametrize("target", ["out", "out.zip"])
def test_an_earlier_version_can_be_exported_and_brought_back(tmp_path, target):
    imported(tmp_path)
    imported(tmp_path, ("network.csv", "Town Hall", "Zoo"))
    call_command("export_network", "TOYTOWN", tmp_path / target, "--at", "1")
    call_command("import_network", tmp_path / target)
    assert [network.goal for network in Network.objects.filter(name="Toytown")] == [
        "Town Hall",
        "Zoo",
        "Town Hall",
    ]


def test_an_export_never_overwrites(tmp_path):
    (tmp_path / "lines.csv").write_text("my edits")
    with pytest.raises(CommandError, match=r"lines\.csv already exists"):
        call_command("export_network", "London 1999", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my edits"]


def test_exporting_an_unknown_network_lists_those_there_are(tmp_path):
    with pytest.raises(CommandError, match="There is: London 1999"):
        call_command("export_network", "Lyon", tmp_path)


def test_the_command_takes_an_encoding_and_names_it(tmp_path):
    for name, content in toytown.everywhere("Château", "公園前"):
        (tmp_path / name).write_bytes(content.decode().encode("shift_jis"))
    assert "stations.csv: Read as shift_jis" in call_command(
        "import_network", tmp_path, "--encoding", "shift_jis"
    )
    assert "公園前" in Network.objects.get(name="Toytown").graph.stations
