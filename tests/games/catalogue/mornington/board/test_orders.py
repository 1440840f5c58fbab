"""The order page of the Mornington games, and the steps that its script fetches."""

import html
import re
from unittest import mock

import pytest

from games.catalogue.mornington.rules import Game as Rules
from tests.support import cast
from tests.support.pages import queries, words

pytestmark = pytest.mark.django_db

PLACED = {"players": {"Ann": {"station": "Morden"}, "Bob": {"station": "Epping"}}}


def start(client, kind="mornington", setup=PLACED, reader="Ann", **fields):
    game = cast.running(kind, 2, setup=setup, players=["Ann", "Bob"], **fields)
    client.force_login(cast.account(reader))
    return game, f"/games/{game.pk}/orders/"


def field(response):
    return html.unescape(re.search(r'id="id_order" name="order" value="([^"]*)"', response.text)[1])


def asking(response):
    """Where and what the page's script posts."""
    address, position = re.search(r'data-part="([^"]*)" data-position="([^"]*)"', response.text).groups()
    return address, {"position": position}


@pytest.mark.parametrize(
    ("kind", "aim", "prompt"),
    [
        ("mornington", "Save 3 Gold to open Mornington Crescent", "Tap a station to make it your Home."),
        ("anti-mc", "Stay off Mornington Crescent", "Tap a station to make it your Home."),
        ("czech", "Check each rival's Commuter", "Tap one of your pieces."),
        ("flag", "Ride through another team's Flag", "Tap a station to make it your team's HQ."),
        ("ostrich", "Pounce", "Tap a station to make it your Home."),
    ],
)
def test_a_newcomer_is_told_the_aim_and_what_to_do_within_ten_queries(client, kind, aim, prompt):
    _, address = start(client, kind, {}, team_sizes={"Red": 1, "Blue": 1} if kind == "flag" else {})
    page = words(client.get(address))
    assert aim in page
    assert prompt in page
    assert queries(client, address) <= 10


def test_the_steps_work_as_plain_links_and_the_field_holds_what_will_be_sent(client):
    game, address = start(client)
    response = client.get(address, {"order": "", "at": "Tooting Broadway"})
    assert field(response) == "[LV+1] Tooting Broadway (NT)"
    assert "Ann rode from Morden on the Northern line to Tooting Broadway." in words(response)
    blocking = html.unescape(re.search(r'value="([^"]*)"><b>Blocking', response.text)[1])
    order = field(client.get(f"{address}{blocking}&at=Oval"))
    client.post(address, {"do": "order", "turn": 1, "revision": 0, "order": order, "ready": "on"})
    assert cast.report(game, 1)["Ann"]["played"] == "[LV+1] Tooting Broadway (NT) [Blocking Oval]"


def test_an_order_on_file_is_where_the_form_starts_and_undo_can_clear_it(client):
    game, address = start(client)
    cast.send(game, "Ann", "colliers wood")
    assert field(client.get(address)) == "Colliers Wood (NT)"
    assert field(client.get(f"{address}?order=")) == ""


def test_a_refused_order_stays_in_its_field_as_text(client):
    _, address = start(client)
    typed = '"><script>Oval'
    response = client.post(address, {"do": "order", "turn": 1, "revision": 0, "order": typed})
    assert field(response) == typed
    assert "<script>" not in response.text


@pytest.mark.parametrize("query", ["order=%00%5B", "order=" + "x" * 5000, "action=99&at=Oval", "at=Nowhere"])
def test_a_mangled_address_still_gives_the_form(client, query):
    _, address = start(client)
    assert "Station, from a list" in words(client.get(f"{address}?{query}"))


def test_a_step_is_worked_out_once(client):
    _, address = start(client, setup={"players": {"Ann": {"station": "Upney"}, "Bob": {"station": "Oval"}}})
    with mock.patch.object(Rules, "moves", autospec=True, side_effect=Rules.moves) as moves:
        for _ in range(2):
            moves.reset_mock()
            part, fields = asking(client.get(address))
            assert "Dagenham Heathway (DL)" in words(client.post(part, fields | {"at": "Dagenham Heathway"}))
    assert moves.call_count == 0


def test_a_step_is_given_only_to_the_seat_and_only_for_the_position_that_the_page_showed(client):
    game, address = start(client)
    part, fields = asking(client.get(address))
    assert client.get(part, fields).status_code == 405
    assert client.post(part, fields).status_code == 200
    cast.play_turn(game)
    assert client.post(part, fields).status_code == 204
    client.force_login(cast.account("Cy"))
    assert client.post(part, fields).status_code == 404


def test_a_waiting_player_can_plan_on_the_map_but_sees_no_order_and_cannot_send(client):
    game, address = start(client, reader="Bob")
    cast.send(game, "Ann", "Colliers Wood [Blocking Oval]")
    response = client.get(address, {"at": "Debden"})
    assert field(response) == "Debden (CN)"
    assert "Legal, as things stand." in words(response)
    assert "Block is at" not in words(response)
    assert "step-send" not in response.text
    assert 'id="send"' not in response.text


def test_a_player_who_is_out_still_sees_the_map(client):
    players = {"Ann": {"out": True}, "Bob": {"station": "Oval"}, "Cy": {"station": "Bank"}}
    game = cast.running("anti-mc", 3, setup={"players": players})
    client.force_login(cast.account("Ann"))
    response = client.get(f"/games/{game.pk}/orders/")
    assert "Bob (Northern, Line Velocity 2) is at Oval." in words(response)
    assert "data-step" not in response.text
