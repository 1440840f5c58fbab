from datetime import timedelta

import pytest
from django.urls import reverse

from tests.support import cast
from tests.support.ordering import signed_in
from tests.support.pages import queries, said

pytestmark = pytest.mark.django_db

HOME = reverse("games:home")


def test_someone_with_no_games_is_told_what_to_do(client):
    assert client.get(HOME).url.startswith(reverse("account_login"))
    assert "Find a game" in said(signed_in("Ann").get(HOME))


def test_what_is_due_comes_first_and_the_soonest_before_the_rest():
    cast.waiting(joined=1, title="Filling")
    cast.send(cast.running(title="Sent", turn_length=timedelta(hours=1)), "Ann")
    cast.running(title="Slow", turn_length=timedelta(days=9))
    cast.running(title="Quick", turn_length=timedelta(days=2))
    cast.play_out(cast.running(title="Over"))
    page = said(signed_in("Ann").get(HOME))
    titles = ["Quick", "Slow", "Sent", "Filling", "Over"]
    assert sorted(titles, key=page.index) == titles
    assert page.count("order is due by") == 2


def test_more_games_cost_no_more_queries():
    ann = signed_in("Ann")
    cast.send(cast.running(), "Ann")
    few = queries(ann, HOME)
    cast.running("mornington", 2)
    cast.waiting(joined=2)
    cast.send(cast.running(), "Ann")
    assert queries(ann, HOME) == few


def test_the_masthead_counts_unread_notices_but_not_receipts_until_the_inbox_is_opened():
    ann = signed_in("Ann")
    cast.send(cast.running(), "Ann")
    assert "Inbox 1 unread" in said(ann.get(HOME))
    ann.get(reverse("notices:inbox"))
    assert "unread" not in said(ann.get(HOME))
