from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from nomicweb.players.forms import MOST_TOKENS
from nomicweb.players.models import Token, User, digest_of


@pytest.fixture(autouse=True)
def _signed_in(client, alice):
    client.force_login(alice)


def test_a_player_chooses_a_zone_and_kinds_of_mail(client, alice):
    client.post(reverse("players:settings"), {"time_zone": "America/New_York", "mail": ["reminder"]})
    alice.refresh_from_db()
    assert alice.time_zone == "America/New_York"
    assert "report" in alice.muted_kinds and not {"reminder", "account"} & set(alice.muted_kinds)


def test_times_are_in_the_readers_zone_and_it_does_not_outlast_the_request(client, alice):
    User.objects.update(time_zone="Asia/Tokyo")
    alice.notices.create(kind="report", subject="Turn 1", created_at=datetime(2026, 7, 1, 12, tzinfo=UTC))
    assert "21:00 JST" in client.get(reverse("notices:inbox")).text
    assert timezone.get_current_timezone() == timezone.get_default_timezone()


def test_a_token_is_shown_once_and_stored_only_as_a_hash(client):
    response = client.post(reverse("players:make_token"), {"name": "My bot"})
    secret = response.context["secret"]
    assert secret in response.text and "no-store" in response["Cache-Control"]
    assert Token.objects.get().digest == digest_of(secret) != secret
    assert secret not in client.get(reverse("players:settings")).text


def test_tokens_are_limited(client, alice):
    for number in range(MOST_TOKENS):
        Token.issue(alice, str(number))
    assert "Revoke one first" in client.post(reverse("players:make_token"), {"name": "More"}).text


def test_a_player_revokes_only_their_own_tokens(client, alice):
    Token.issue(alice, "Mine")
    Token.issue(User.objects.create_user("bob"), "His")
    codes = [
        client.post(reverse("players:revoke_token", args=[t.pk])).status_code for t in Token.objects.all()
    ]
    assert codes == [302, 404] and Token.objects.get().name == "His"


@pytest.mark.parametrize(
    ("email", "password", "kept"),
    [
        (" New@Example.org ", "tufnell-park", "new@example.org"),
        ("new@example.org", "wrong", "alice@example.org"),
        ("BOB@example.org", "tufnell-park", "alice@example.org"),
    ],
)
def test_a_new_address_needs_the_password_and_must_be_free(client, alice, email, password, kept):
    User.objects.create_user("bob", "bob@example.org")
    client.post(reverse("account_email"), {"email": email, "password": password})
    alice.refresh_from_db()
    assert alice.email == kept


def test_reloading_the_page_that_shows_a_token_makes_no_second_one(client, alice):
    client.force_login(alice)
    first, again = (client.post(reverse("players:make_token"), {"name": "Bot"}).text for _ in range(2))
    assert "nw_" in first and "already have a token called" in again
    assert alice.tokens.count() == 1
