"""Importing a feed by command and in the admin."""

import os
import zipfile

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.core.errors import Refused
from network import drafts
from network.importing.building import Choices
from network.models import Draft, Network
from tests.network.importing.feeds import ALONG, ROW, tables, write
from tests.support import axe, cast
from tests.support.pages import words
from tests.support.visiting import owner

ADD = "/admin/network/network/add/"


@pytest.fixture
def feed(tmp_path):
    return write(
        tmp_path / "feed.zip", tables([*ROW, "Mall 2 1"], {"M 1": {ALONG: 5}, "B 3": {"Cedar Mall": 5}})
    )


def test_the_command_previews_and_then_imports(db, feed, tmp_path):
    assert call_command("import_network", feed, "--list-routes") == "M\tmetro\tM\nB\tbus\tB"
    said = call_command("import_network", feed, "--name", "Treetown", "--preview", tmp_path / "map.svg")
    assert "Nothing was imported" in said and "Beech" in (tmp_path / "map.svg").read_text()
    assert not Network.objects.filter(name="Treetown").exists()
    said = call_command("import_network", feed, "--name", "Treetown", "--goal", "date")
    assert "6 stations on 1 line" in said and "The Czech Variant is not offered" in said
    game = cast.running("mornington", 2, network=Network.objects.get(name="Treetown", goal="Date"))
    assert cast.difference_on_replay(cast.play_turn(game)) is None


def test_a_network_with_no_terminus_withholds_the_game_that_gold_wins(db, tmp_path):
    (tmp_path / "ring.csv").write_text("\n".join(["station", *ALONG.split(), "Ash"]))
    said = call_command("import_network", tmp_path / "ring.csv", "--name", "Ring")
    assert "Mornington Crescent is not offered here. It has no terminus" in said
    with pytest.raises(Refused, match="no terminus"):
        cast.waiting("mornington", 2, network=Network.objects.get(name="Ring"))
    assert cast.running("anti-mc", 2, network=Network.objects.get(name="Ring")).turn


def test_a_draft_can_be_made_again_and_a_stale_tab_saves_nothing(db, client, feed):
    client.force_login(owner())
    address = client.post(ADD, {"archive": feed.open("rb"), "name": "Treetown", "goal": "Nowhere"}).url
    drafts.build_next()
    assert "No one station is called “Nowhere”" in words(client.get(address))
    client.post(address, {"again": "", "name": "Treetown", "goal": "Mall", "routes": ["metro", "B"]})
    drafts.build_next()
    assert "7 stations on 2 lines" in words(client.post(address, {"save": "0"}))
    for _ in range(2):
        assert client.post(address, {"save": "1"}).status_code == 302
    assert Network.objects.get(name="Treetown").goal == "Mall" and not Draft.objects.exists()


def test_a_feed_too_large_for_one_request_is_sent_in_pieces_previewed_and_saved(site, new_page, feed):
    with zipfile.ZipFile(feed, "a") as archive:
        archive.writestr("shapes.txt", os.urandom(11 * 2**20))
    page = axe.phone(new_page)
    site.sign_in(page, owner())
    page.goto(ADD)
    page.set_input_files("#id_archive", feed)
    page.fill("#id_name", "Treetown")
    page.get_by_role("button", name="Check and import").click()
    expect(page.get_by_role("img", name="The diagram")).to_be_visible()
    assert not axe.faults(page) and not Network.objects.filter(name="Treetown").exists()
    page.get_by_role("button", name="Save this network").click()
    expect(page.get_by_text("Imported Treetown as version 1")).to_be_visible()


def test_a_draft_whose_worker_died_is_not_tried_for_ever(db, feed, time_machine):
    draft = drafts.begin("feed.zip", Choices(name="Treetown"), feed.read_bytes(), is_whole=True)
    Draft.objects.update(status=Draft.Status.WORKING)
    time_machine.move_to(draft.updated_at + 2 * drafts.SILENCE)
    drafts.build_next()
    assert Draft.objects.values_list("status", "faults").get() == (Draft.Status.FAILED, [drafts.CUT_SHORT])
