import re

import pytest
from django.core.management import call_command
from django.urls import reverse

from nomicweb.notices.models import Notice
from nomicweb.notices.tasks import deliver
from nomicweb.players.models import User

pytestmark = pytest.mark.django_db
NEW = "mornington-crescent"


def sign_up(client, **changes):
    form = {"username": "bob", "email": "bob@example.org", "password1": NEW, "password2": NEW}
    return client.post(reverse("account_signup"), form | changes)


def sign_in(client, login, password):
    return client.post(reverse("account_login"), {"login": login, "password": password})


def test_signing_up_keeps_the_zone_and_leads_to_what_is_due(client):
    assert sign_up(client, time_zone="Asia/Tokyo").url == reverse("games:home")
    bob = User.objects.get()
    assert bob.zone.key == "Asia/Tokyo" and not bob.is_staff


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("username", "ALICE", "already exists"),
        ("username", "<b>bob</b>", "one word"),
        ("username", "..", "one word"),
        ("username", "b" * 31, "at most 30"),
        ("email", "Alice@Example.org", "already has an account"),
        ("password1", "password", "too common"),
        ("password1", "xy" * 200, "at most 256"),
        ("time_zone", "Mars/Olympus", "valid choice"),
    ],
)
def test_a_bad_sign_up_is_told_why(client, alice, field, value, reason):
    assert reason in sign_up(client, **{field: value}).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("login", ["alice", " Alice ", "ALICE@example.org"])
def test_a_player_signs_in_by_name_or_address_in_any_case(client, alice, login):
    assert sign_in(client, login, "tufnell-park").url == reverse("games:home")


def test_five_wrong_passwords_pause_signing_in(client, alice):
    for _ in range(5):
        sign_in(client, "alice", "wrong")
    assert "Too many failed" in sign_in(client, "alice", "tufnell-park").text


def test_the_admin_has_no_sign_in_form_of_its_own(client, admin_user):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith(reverse("account_login"))


def test_sign_ups_from_one_address_are_limited(client):
    codes = [sign_up(client, username="").status_code for _ in range(31)]
    assert codes[-2:] == [200, 429]


def test_resets_of_one_account_are_limited(client, alice, settings):
    settings.MAIL_ENABLED = True
    codes = [
        client.post(reverse("account_reset_password"), {"email": alice.email}).status_code for _ in range(6)
    ]
    assert codes[-2:] == [302, 429]


def test_a_password_is_reset_by_a_link_from_the_outbox(client, alice, smtp):
    client.post(reverse("account_reset_password"), {"email": "Alice@example.org"})
    assert not smtp.letters
    deliver()
    [letter] = smtp.letters
    assert "List-Unsubscribe" not in letter and Notice.objects.get().body == ""
    link = re.search(r"http://localhost:8000/\S+", letter.get_content())[0]
    client.post(client.get(link).url, {"password1": NEW, "password2": NEW})
    alice.refresh_from_db()
    assert alice.check_password(NEW)
    assert "has been used" in client.get(link, follow=True).text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, settings):
    settings.MAIL_ENABLED = True
    response = client.post(reverse("account_reset_password"), {"email": "nobody@example.org"}, follow=True)
    assert "Look in your mail" in response.text and not Notice.objects.exists()


def test_with_no_mail_server_the_owner_resets_a_password(client, admin_client, alice):
    assert "ask its owner" in client.get(reverse("account_reset_password")).text
    link = reverse("admin:auth_user_password_change", args=[alice.pk])
    assert link in admin_client.get("/admin/players/user/").text
    admin_client.post(link, {"password1": NEW, "password2": NEW, "usable_password": "true"})
    assert sign_in(client, "alice", NEW).status_code == 302


def test_the_owner_resets_their_own_password_by_command(client, admin_user, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
    call_command("changepassword", "admin")
    assert sign_in(client, "admin", NEW).status_code == 302
