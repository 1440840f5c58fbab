from xml.etree import ElementTree

import pytest

from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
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
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("*So* <script>"))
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


def test_the_latest_entry_gives_the_deadline_or_the_pause(client, time_machine):
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    game = cast.play_turn(cast.running(title="One"))
    before = entries(client, "/feed.atom")["One: Turn 1"]
    assert "Deadline: Mon 11 Jan 2027, 12:00 UTC." in before.findtext("{*}summary")
    time_machine.shift(60)
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    after = entries(client, "/feed.atom")["One: Turn 1"]
    assert "The game is paused." in after.findtext("{*}summary")
    assert after.findtext("{*}updated") > before.findtext("{*}updated")


def test_hidden_press_and_a_waiver_mark_their_entries_as_updated(client, time_machine):
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    game = cast.play_turn(cast.running(title="One"), {"Ann": None})
    letter = correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Something vile"))
    cast.play_out(game)
    time_machine.shift(60)
    correspondence.hide_press(game.pk, cast.gm(), letter.pk, "Abuse")
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), "Ann", "In hospital")
    found = entries(client, "/feed.atom").items()
    updated = {
        title for title, entry in found if entry.findtext("{*}updated") > entry.findtext("{*}published")
    }
    assert updated == {"One: Turn 1", "One: Turn 2", "One: Turn 5", "One: the result"}
