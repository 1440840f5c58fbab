"""The order page keeps what is public for an edition. These would catch it showing the wrong copy."""

import pytest

from games.actions import corrections, editorial
from tests.support import cast
from tests.support.pages import words

pytestmark = pytest.mark.django_db


def order_page(client, game, name, query=""):
    client.force_login(cast.account(name))
    return client.get(f"/games/{game.pk}/orders/{query}")


def test_the_order_page_shows_a_note_and_a_correction_at_once(client):
    game = cast.play_turn(cast.running())
    ref = game.turns.get(number=1).ref
    assert "NMR" not in words(order_page(client, game, "Ann"))
    editorial.annotate_report(game.pk, cast.gm(), ref, "A quiet start.")
    assert "A quiet start." in words(order_page(client, game, "Ann"))
    corrections.rerun_turn(game.pk, cast.gm(), ref, "Ann", "", "It came late.")
    assert "NMR" in words(order_page(client, game, "Ann"))


def test_a_form_drawn_for_one_player_is_not_shown_to_another(client):
    game = cast.running()
    cast.send(game, "Ann", "Buns")
    assert b" checked" in order_page(client, game, "Ann").content.split(b'value="Buns"')[1].split(b">")[0]
    assert b" checked" not in order_page(client, game, "Bob").content.split(b'value="Buns"')[1].split(b">")[0]
