"""Letters, table talk, muting and complaints."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.errors import Refused
from games.correspondence import actions as correspondence
from games.correspondence.queries import MOST_MESSAGES
from games.models import Message
from games.moderation import actions as moderation
from games.seats import actions as seats
from tests.support import cast
from tests.support.ordering import post, read, signed_in
from tests.support.pages import said, words
from tests.support.visiting import owner

pytestmark = pytest.mark.django_db
COMPLAINTS = "/admin/games/game/complaints/"


@pytest.fixture
def game():
    return cast.table(size=3)


def letter(game, text="Meet me at Oval"):
    return correspondence.write_letter(game.pk, cast.account("Ann"), " bob ", text)


def test_a_letter_is_read_by_its_two_parties_and_not_by_a_successor(game):
    for _ in range(2):
        assert "You, to Bob: Meet me" in said(
            post(signed_in("Ann"), game, do="letter", letter_to="Bob", letter_message="Meet me")
        )
    assert "Ann: Meet me" in read(signed_in("Bob"), game) and "Meet me" not in read(signed_in("Cy"), game)
    assert [notice.text for notice in cast.notices("Bob", "message")] == ["Meet me"]
    seats.resign(game.pk, cast.account("Bob"))
    seats.take_seat(game.pk, cast.account("Lou"), game.seats.get(name="Bob").pk)
    assert "Meet me" not in read(signed_in("Lou"), game)


def test_a_letter_to_nobody_comes_back_as_typed(game):
    refused = post(signed_in("Ann"), game, do="letter", letter_to="", letter_message="Three paragraphs")
    assert (
        "Choose whom to write to: Bob or Cy" in said(refused)
        and "Three paragraphs</textarea>" in refused.text
    )


def test_a_game_has_letters_and_talk_only_if_its_settings_say_so():
    game = cast.running()
    with pytest.raises(Refused, match="no private letters"):
        letter(game)
    with pytest.raises(Refused, match="no table talk"):
        correspondence.talk(game.pk, cast.account("Ann"), "Hello")


def test_talk_makes_a_notice_only_after_a_silence_and_buries_no_letter(game, time_machine):
    letter(game)
    for number in range(MOST_MESSAGES):
        correspondence.talk(game.pk, cast.account("Ann"), f"Line {number}")
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    correspondence.talk(game.pk, cast.account("Ann"), "Anyone there?")
    assert [notice.text for notice in cast.notices("Bob", "talk")] == ["Line 0", "Anyone there?"]
    assert all(text in read(signed_in("Bob"), game) for text in ("Meet me at Oval", "Anyone there?"))


def test_a_muted_player_is_neither_shown_nor_announced_and_is_not_told(game):
    bob = signed_in("Bob")
    assert "Unmute Ann" in said(post(bob, game, mute="Ann"))
    letter(game)
    correspondence.talk(game.pk, cast.account("Ann"), "Yah boo")
    assert not any(text in read(bob, game) + words(bob.get("/inbox/")) for text in ("Meet me", "Yah boo"))
    assert "Yah boo" in read(signed_in("Cy"), game) and "nmute" not in read(signed_in("Ann"), game)
    assert "Meet me" in said(post(bob, game, unmute="Ann"))


def test_the_owner_sees_only_a_reported_message_and_can_hide_it_and_bar_its_author(game, client):
    client.force_login(owner())
    ann, bob, rude = signed_in("Ann"), signed_in("Bob"), letter(game, "Something rude")
    letter(game, "Something private")
    with pytest.raises(Refused):
        moderation.complain(game.pk, cast.account("Cy"), rude.pk)
    client.post(COMPLAINTS, {"do": "bar", "message": rude.pk})
    assert not Message.objects.filter(is_hidden=True).exists()
    for _ in range(2):
        post(bob, game, report=rude.pk)
    assert len(cast.notices("owner", "gm")) == 1 and "1 reported message" in words(client.get("/admin/"))
    shown = words(client.get(COMPLAINTS))
    assert "Something rude" in shown and "Something private" not in shown and "ann-account" not in shown
    assert "No report is waiting" in words(
        client.post(COMPLAINTS, {"do": "bar", "message": rude.pk}, follow=True)
    )
    assert "Something rude" not in read(bob, game) + words(bob.get("/inbox/"))
    assert ann.get("/me/").status_code == 302


def test_nothing_is_said_on_a_waiting_list_where_leaving_would_delete_it():
    game = cast.table(size=3, joined=2)
    for write in (lambda: letter(game), lambda: correspondence.talk(game.pk, cast.account("Ann"), "Boo")):
        with pytest.raises(Refused, match="once the game has started"):
            write()
    assert not Message.objects.exists()
