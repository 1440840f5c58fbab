from xml.etree import ElementTree

import pytest

from games.actions import corrections, press
from games.models import TurnRef
from tests.support import cast

pytestmark = pytest.mark.django_db


def entries(client, address):
    response = client.get(address)
    assert response["Content-Type"].startswith("application/atom+xml")
    found = ElementTree.fromstring(response.content).findall("{*}entry")
    return {entry.findtext("{*}title"): entry for entry in found}


def test_the_sites_feed_has_reports_and_waiting_lists_newest_first(client):
    cast.play_turn(cast.running(title="One"))
    cast.waiting(title="Two")
    assert list(entries(client, "/feed.atom")) == ["Two: waiting list open", "One: Turn 1", "One: Gamestart"]


def test_an_entry_has_the_press_and_links_to_the_sites_own_address(client, settings):
    game = cast.running(title="One")
    press.write_press(game.pk, cast.account("Ann"), press.Letter("*So* <script>"))
    cast.play_turn(game)
    entry = entries(client, f"/games/{game.pk}/feed.atom")["One: Turn 1"]
    assert "<em>So</em> &lt;script&gt;" in entry.findtext("{*}summary")
    assert entry.find("{*}link").get("href") == f"{settings.SITE_URL}/games/{game.pk}/turns/1/"


def test_a_correction_is_a_new_entry(client):
    game = cast.play_turn(cast.running(title="One"))
    address = f"/games/{game.pk}/feed.atom"
    old = entries(client, address)["One: Turn 1"]
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "A slip.")
    assert entries(client, address)["One: Turn 1 (corrected)"].findtext("{*}id") != old.findtext("{*}id")


def test_the_result_is_an_entry(client):
    game = cast.play_out(cast.running(title="One"))
    assert game.outcome in entries(client, "/feed.atom")["One: the result"].findtext("{*}summary")


def test_an_unchanged_feed_is_not_sent_twice(client):
    held = {"If-None-Match": client.get("/feed.atom")["ETag"]}
    assert client.get("/feed.atom", headers=held).status_code == 304
