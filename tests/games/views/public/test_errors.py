import pytest
from django.test import Client
from django.views import defaults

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
