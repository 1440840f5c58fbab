"""Each limit fires at the number that the docs give, and passes with time."""

import pytest
from django.test import Client


@pytest.mark.parametrize(
    ("address", "form", "most"),
    [
        ("/accounts/login/", {}, 60),
        ("/accounts/signup/", {}, 30),
        ("/accounts/password/reset/", {"email": "nobody@example.com"}, 5),
        ("/practice/", {}, 30),
    ],
)
def test_a_strangers_forms_are_limited(db, client, time_machine, address, form, most):
    statuses = [client.post(address, form).status_code for _ in range(most + 1)]
    assert statuses.index(429) == most
    assert client.post(address, form, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    time_machine.shift(3601)
    assert client.post(address, form).status_code != 429


def test_guessing_a_password_locks_out_even_the_right_one(ann):
    def signs_in(password):
        return (
            Client().post("/accounts/login/", {"login": "ann-account", "password": password}).status_code
            == 302
        )

    assert signs_in("correct horse")
    assert not any(signs_in(password) for password in [*"abcde", "correct horse"])


def test_press_has_one_limit_for_the_page_and_the_api(game, ann):
    for _ in range(60):
        assert ann.post(f"/api/v1/games/{game.pk}/press", {"text": "Again"}).status_code == 201
    assert ann.post(f"/api/v1/games/{game.pk}/press", {"text": "More"}).status_code == 429
    refused = ann.post(f"/games/{game.pk}/orders/", {"do": "press", "press": "My last word"})
    assert refused.status_code == 429 and "My last word" in refused.text


def test_the_api_is_limited_even_for_a_wrong_token(db, client):
    wrong = {"Authorization": "Wrong"}
    statuses = [client.get("/api/v1/games", headers=wrong).status_code for _ in range(601)]
    assert statuses == [401] * 600 + [429]
