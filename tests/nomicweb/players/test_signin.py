import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from nomicweb.notices.models import Notice
from nomicweb.notices.tasks import deliver
from nomicweb.players.models import User
from tests.support.mail import text_of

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
    link = re.search(r"http://localhost:8000/\S+", text_of(letter))[0]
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


@pytest.mark.parametrize(("name", "shouted"), [("Émile", "éMILE"), ("Дима", "ДИМА"), ("Straße", "STRASSE")])
def test_a_username_is_one_name_in_any_case_in_any_script(client, name, shouted):
    User.objects.create_user(name, "first@example.org", "tufnell-park")
    assert "already exists" in sign_up(client, username=shouted).text
    assert sign_in(client, shouted, "tufnell-park").url == reverse("games:home")


def test_namesakes_from_an_older_version_each_sign_in_as_themselves(client):
    for place, name in enumerate(["Émile", "émile"]):
        User.objects.create_user(name, password=NEW, namesake=place)
    for name in ("Émile", "émile"):
        client.logout()
        assert sign_in(client, name, NEW).wsgi_request.user.username == name


def test_wrong_passwords_are_counted_whatever_the_port_and_the_case(client, alice):
    for port, name in enumerate(["alice", "Alice", "ALICE", "aLice", "alicE"], 8000):
        client.post(reverse("account_login"), {"login": name, "password": "x"}, HTTP_HOST=f"localhost:{port}")
    assert "Too many failed" in sign_in(client, "alice", "tufnell-park").text


def test_a_double_click_on_sign_up_makes_one_account_and_signs_it_in(postgres):
    def click(_):
        with closing(connection):
            return sign_up(Client()).url

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(click, range(4))) == {reverse("games:home")}
    assert sign_up(Client()).url == reverse("games:home")
    assert "already exists" in sign_up(Client(), password1="someone-else", password2="someone-else").text
    assert User.objects.count() == 1


def test_a_double_click_on_a_reset_sends_one_letter(client, alice, settings, time_machine):
    settings.MAIL_ENABLED = True
    for seconds, letters in [(0, 1), (1, 1), (60, 2)]:
        time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
        client.post(reverse("account_reset_password"), {"email": alice.email})
        assert Notice.objects.count() == letters


def test_a_session_lasts_from_the_latest_visit(client, alice, time_machine):
    client.post(reverse("account_login"), {"login": "alice", "password": "tufnell-park", "remember": "on"})
    for days, status in [(170, 200), (170, 200), (181, 302)]:
        time_machine.move_to(timezone.now() + timedelta(days=days))
        assert client.get(reverse("games:home")).status_code == status
