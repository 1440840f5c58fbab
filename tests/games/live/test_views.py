"""Versions, and what being at the page does to mail."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.correspondence import actions as correspondence
from nomicweb.notices.delivery import deliver_due
from nomicweb.notices.models import Notice
from tests.support import cast
from tests.support.ordering import address, signed_in
from tests.support.pages import queries

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(settings):
    settings.MAIL_ENABLED = True
    game = cast.table(size=3, players=["Ann", "Bob", "Cy"])
    Notice.objects.update(due_at=None)
    return game


class Page:
    def __init__(self, name, path):
        response = signed_in(name).get(path)
        self.live, self.html = response.context["live"], response.text

    def has_changed(self):
        answer = Client().get(self.live.poll_url, {"seen": self.live.version})
        return answer.json()["version"] != self.live.version


def mailed(outbox, name):
    deliver_due()
    return [letter for letter in outbox if letter.to == [cast.account(name).email]]


def test_a_move_changes_every_page_and_puts_your_turn_in_the_next_players_title(game):
    paths = [address(game), game.get_absolute_url(), "/me/"]
    pages = [Page("Bob", path) for path in paths]
    assert not any(page.has_changed() or "Your turn: " in page.html for page in pages)
    cast.send(game, "Ann", ready=True)
    assert all(page.has_changed() for page in pages)
    assert all("<title>● Your turn: " in Page("Bob", path).html for path in paths)


def test_a_version_tells_nobody_of_a_secret_order_or_anothers_letter(game):
    bob, cy = Page("Bob", address(game)), Page("Cy", address(game))
    cast.send(game, "Ann")
    correspondence.write_letter(game.pk, cast.account("Ann"), "Bob", "Psst")
    assert bob.has_changed() and not cy.has_changed()


def test_a_poll_needs_no_session_and_a_forged_or_old_address_gets_nothing(game, client, time_machine):
    poll = Page("Bob", address(game)).live.poll_url
    assert queries(client, poll) == 2 and client.get(poll.replace("/live/", "/live/x")).status_code == 404
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert client.get(poll).status_code == 404


def test_your_turn_says_what_has_happened_since_you_played(game, mailoutbox):
    for name in ("Ann", "Bob", "Cy"):
        cast.send(game, name, ready=True)
    told = cast.notices("Ann", "your_turn")[-1].text.splitlines()
    assert told[0].startswith("Bob") and told[1].startswith("Cy") and "your turn" in told[3]


def test_a_player_whose_page_has_shown_the_turn_gets_no_mail(game, mailoutbox, time_machine):
    Page("Bob", address(game)).has_changed()
    cast.send(game, "Ann", ready=True)
    assert not mailed(mailoutbox, "Bob")
    Page("Bob", address(game)).has_changed()
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert not mailed(mailoutbox, "Bob") and cast.notices("Bob", "your_turn")


def test_a_player_who_left_a_moment_before_the_turn_came_is_still_mailed(game, mailoutbox, time_machine):
    Page("Bob", address(game)).has_changed()
    cast.send(game, "Ann", ready=True)
    assert not mailed(mailoutbox, "Bob")
    time_machine.move_to(timezone.now() + timedelta(seconds=10))
    assert [letter.subject for letter in mailed(mailoutbox, "Bob")] == ["Our table: your turn"]


def test_a_page_that_shows_no_letters_stops_none_being_mailed(game, mailoutbox):
    correspondence.write_letter(game.pk, cast.account("Ann"), "Bob", "Psst")
    Page("Bob", game.get_absolute_url()).has_changed()
    assert "Psst" in mailed(mailoutbox, "Bob")[0].body


def test_a_live_game_sends_an_idle_player_one_letter_in_a_quarter_of_an_hour(
    settings, mailoutbox, time_machine
):
    settings.MAIL_ENABLED, began = True, timezone.now()
    game = cast.table("czech", turn_length=timedelta(minutes=1))
    while timezone.now() - began < timedelta(minutes=17):
        if "Ann" in game.turn.to_play:
            cast.send(game, "Ann", ready=True)
        game = cast.pass_deadline(game, time_machine)
        deliver_due()
    assert len(mailed(mailoutbox, "Bob")) == 2
