"""The order page keeps what is public for an edition. These would catch it showing the wrong copy."""

import pytest
from django.core.cache import caches

from games.announcements import actions as announcements
from games.corrections import actions as corrections
from games.correspondence.steps import PressDraft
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
    announcements.annotate_report(game.pk, cast.gm(), ref, "A quiet start.")
    assert "A quiet start." in words(order_page(client, game, "Ann"))
    corrections.rerun_turn(game.pk, cast.gm(), ref, "Ann", "", "It came late.")
    assert "NMR" in words(order_page(client, game, "Ann"))


def test_a_form_drawn_for_one_player_is_not_shown_to_another(client):
    game = cast.running()
    cast.send(game, "Ann", "Buns")
    assert b" checked" in order_page(client, game, "Ann").content.split(b'value="Buns"')[1].split(b">")[0]
    assert b" checked" not in order_page(client, game, "Bob").content.split(b'value="Buns"')[1].split(b">")[0]


@pytest.mark.parametrize("database", ["db", "postgres"])
def test_press_and_messages_show_although_they_bring_no_new_edition(
    request, database, client, django_assert_max_num_queries
):
    request.getfixturevalue(database)
    game, ann = cast.running(), cast.account("Ann")
    client.force_login(ann)
    path = f"/games/{game.pk}/orders/"
    client.get(path)
    receipt = cast.send(game, "Ann", letter=PressDraft("Held for now.")).receipt
    client.post(path, {"do": "gm", "message": "A word in private."})
    for most in (8, 11):  # As cached, and then read afresh.
        with django_assert_max_num_queries(most):
            page = words(client.get(path))
        assert all(part in page for part in (receipt, "Held for now.", "A word in private."))
        caches["template_fragments"].clear()


@pytest.mark.parametrize("page", ["orders/", "turns/1/"])
def test_an_id_too_big_for_the_database_is_not_found(client, page):
    assert client.get(f"/games/{10**30}/{page}").status_code == 404
