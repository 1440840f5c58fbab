import pytest
from django.urls import reverse

from nomicweb.notices.mail import unsubscribe_path
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

OUTBOX = "/admin/notices/notice/"


def test_the_inbox_shows_only_my_notices_as_text_and_new_only_once(alice, client):
    alice.notices.create(kind="receipt", subject="<b>Mine</b>", body="<i>Cottage</i>")
    alice.notices.create(kind="account", subject="Reset link")
    User.objects.create_user("bob").notices.create(kind="receipt", subject="For Bob")
    client.force_login(alice)
    page = client.get(reverse("notices:inbox")).text
    assert "&lt;b&gt;Mine" in page and "&lt;i&gt;Cottage" in page and ">New<" in page
    assert "For Bob" not in page and "Reset link" not in page
    assert ">New<" not in client.get(reverse("notices:inbox")).text


def test_a_long_inbox_is_paged_in_a_fixed_number_of_queries(alice, client, django_assert_max_num_queries):
    Notice.objects.bulk_create(Notice(user=alice, kind="report", subject=f"Turn {n}.") for n in range(60))
    client.force_login(alice)
    with django_assert_max_num_queries(5):
        page = client.get(reverse("notices:inbox"), {"page": 3}).text
    assert "Turn 0." in page and "Turn 10." not in page


def test_following_an_unsubscribe_link_only_asks(alice, client):
    assert "Stop this mail?" in client.get(unsubscribe_path(alice.pk, "report")).text
    alice.refresh_from_db()
    assert alice.muted_kinds == []


def test_an_altered_unsubscribe_link_does_nothing(alice, client):
    assert client.post(unsubscribe_path(alice.pk, "report").replace("report", "receipt")).status_code == 404


@pytest.fixture
def stuck(alice):
    return alice.notices.create(kind="receipt", subject="SECRET", body="SECRET", error="Timeout", due_at=None)


@pytest.mark.parametrize("page", ["", "{}/change/", "{}/history/", "{}/delete/"])
def test_the_owner_never_sees_what_a_notice_says_or_whom_it_is_for(admin_client, stuck, page):
    response = admin_client.get(OUTBOX + page.format(stuck.pk))
    assert response.status_code == (403 if "delete" in page else 200)
    assert "SECRET" not in response.text and "alice" not in response.text


def test_the_outbox_cannot_be_searched_by_what_a_notice_says(admin_client, stuck):
    assert admin_client.get(OUTBOX, {"body__contains": "SEC"}).status_code == 400


def test_the_owner_can_put_failed_mail_back_in_the_outbox(admin_client, stuck):
    admin_client.post(OUTBOX, {"action": "try_now", "_selected_action": stuck.pk})
    stuck.refresh_from_db()
    assert stuck.due_at
