import pytest
from django.test import Client
from django.views import defaults

from tests.support import cast

pytestmark = pytest.mark.django_db


def test_a_wrong_address_offers_a_way_on(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "See the games" in response.text


def test_a_form_without_its_token_says_that_nothing_was_saved():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "Nothing was saved" in response.text


def test_the_pages_for_a_fault_need_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something broke" in defaults.server_error(rf.get("/")).text
        assert "could not read" in defaults.bad_request(rf.get("/"), ValueError()).text


def test_a_turn_still_to_come_leads_back_to_its_game(client):
    here = cast.running().get_absolute_url()
    response = client.get(f"{here}turns/7/")
    assert response.status_code == 404
    assert f'href="{here}"' in response.text


def test_a_player_at_the_desk_is_told_how_to_become_a_gm(client):
    client.force_login(cast.account("Ann"))
    assert "ask the site’s owner" in client.get("/admin/", follow=True).text
