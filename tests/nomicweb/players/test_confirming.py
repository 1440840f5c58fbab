import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import connection
from django.urls import reverse

from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.notices.tasks import deliver
from nomicweb.players.models import User
from tests.support.mail import text_of

SIGNUP = {
    "username": "bob",
    "email": "bob@example.org",
    "password1": "tufnell-park",
    "password2": "tufnell-park",
}


def mailed(smtp, name):
    """Where a report for that account goes, if anywhere."""
    deliver()
    count = len(smtp.recipients)
    outbox.send([Notice(user=User.objects.get(username=name), kind="report", subject="Turn 1")])
    deliver()
    return smtp.recipients[count:]


def confirm(smtp, client):
    letter = [each for each in smtp.letters if "Confirm" in each["Subject"]][-1]
    link = re.search(r"http://localhost:8000(\S+)", text_of(letter))[1]
    assert letter["To"] in client.get(link).text
    client.post(link)


def test_a_new_player_is_signed_in_at_once_and_mailed_once_they_confirm(db, smtp, client):
    page = client.post(reverse("account_signup"), SIGNUP, follow=True).text
    assert "My games" in page and "Nothing is mailed to" in page
    client.post(reverse("players:restart_mail"))
    assert mailed(smtp, "bob") == [] and len(smtp.letters) == 1
    confirm(smtp, client)
    assert mailed(smtp, "bob") == ["bob@example.org"] and "Nothing is mailed" not in client.get("/me/").text


def test_a_site_with_no_mail_asks_for_nothing(db, client):
    page = client.post(reverse("account_signup"), SIGNUP, follow=True).text
    assert "letter" not in page and not Notice.objects.exists()


def test_mail_goes_to_the_old_address_until_the_new_one_is_confirmed(alice, smtp, client):
    client.force_login(alice)
    client.post(reverse("account_email"), {"email": "new@example.org", "password": "tufnell-park"})
    assert mailed(smtp, "alice") == ["alice@example.org"]
    confirm(smtp, client)
    assert mailed(smtp, "alice") == ["new@example.org"]


@pytest.mark.parametrize("confirms", [True, False])
def test_a_mistyped_address_can_be_put_right(db, smtp, client, confirms):
    client.post(reverse("account_signup"), SIGNUP)
    deliver()
    client.post(reverse("account_email"), {"email": "right@example.org", "password": "tufnell-park"})
    deliver()
    if confirms:
        confirm(smtp, client)
    assert mailed(smtp, "bob") == ["right@example.org"] * confirms


def test_addresses_that_version_1_stored_go_on_getting_mail(alice, smtp):
    for user in (alice, User.objects.create_user("twin", alice.email)):
        EmailAddress.objects.create(user=user, email=user.email, primary=True)
    assert mailed(smtp, "alice") == []
    migration = import_module("nomicweb.players.migrations.0003_fill_in_1_1")
    migration.trust(apps, SimpleNamespace(connection=connection))
    assert mailed(smtp, "alice") == mailed(smtp, "twin") == [alice.email]
