from datetime import timedelta

import pytest
from django.test import Client

from games.announcements import actions as announcements
from games.core.formats import local_time
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.models import Game, TurnRef
from tests.support import cast
from tests.support.ordering import signed_in
from tests.support.pages import queries, words
from tests.support.seventh_game import seventh_game  # noqa: F401

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    game = cast.running(anonymous_press=True)
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("I *deny* <b>it</b>.", "The depot"))
    return cast.play_turn(game)


def turn(game, number=1):
    return f"/games/{game.pk}/turns/{number}/"


def test_a_report_has_its_press_note_and_next_deadline(client, game):
    announcements.annotate_report(game.pk, cast.gm(), TurnRef(1), "Play nicely.")
    page = words(client.get(turn(game)))
    assert "The depot I deny <b>it</b>. Ann" in page
    assert "Play nicely." in page
    assert f"Orders are due by {local_time(game.turn.deadline)}" in page


def test_a_report_links_to_the_turns_beside_it(client, game):
    assert 'rel="next"' not in client.get(turn(game)).text
    assert 'rel="prev"' not in client.get(turn(game, 0)).text
    cast.play_turn(game)
    page = client.get(turn(game)).text
    assert f'rel="prev" href="{turn(game, 0)}"' in page
    assert f'rel="next" href="{turn(game, 2)}"' in page


@pytest.mark.parametrize("rest", ["turns/2/", "turns/2.txt", "turns/1/revisions/1/", f"turns/{10**30}/"])
def test_a_turn_that_has_not_been_played_has_no_report(client, game, rest):
    assert client.get(f"/games/{game.pk}/{rest}").status_code == 404


def test_anonymous_press_is_unsigned_and_held_press_is_not_shown(client, game):
    correspondence.write_press(game.pk, cast.account("Bob"), PressDraft("Guess who.", anonymous=True))
    assert "Guess who" not in client.get(turn(game)).text
    cast.play_turn(game)
    assert "Guess who. (unsigned)" in words(client.get(turn(game, 2)))


def test_a_stranger_gets_a_report_for_one_query(client, game):
    first = client.get(turn(game))
    assert queries(Client(), turn(game)) == 1
    again = Client().get(turn(game))
    assert (again.content, again.headers) == (first.content, first.headers)


@pytest.mark.parametrize("signed_in", [False, True])
def test_an_unchanged_report_is_not_sent_twice(client, game, signed_in):
    if signed_in:
        client.force_login(cast.account("Ann"))
    held = {"If-None-Match": client.get(turn(game))["ETag"]}
    assert client.get(turn(game), headers=held).status_code == 304
    announcements.annotate_report(game.pk, cast.gm(), TurnRef(1), "News.")
    assert client.get(turn(game), headers=held).status_code == 200


def test_a_players_page_is_neither_stored_nor_served_from_the_cache(client, game):
    ann = cast.account("Ann")
    ann.time_zone = "Asia/Tokyo"
    ann.save()
    client.force_login(ann)
    for _ in range(2):
        own = client.get(turn(game))
        assert "JST" in own.text
        assert "private" in own["Cache-Control"]
        assert "JST" not in Client().get(turn(game)).text


def test_a_cached_report_shows_a_moved_deadline_at_once(client, game):
    client.get(turn(game))
    later = game.turn.deadline + timedelta(days=2)
    deadlines.move_deadline(game.pk, cast.gm(), game.turn.ref, later)
    assert f"due by {local_time(later)}" in words(client.get(turn(game)))
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    assert "due by" not in words(client.get(turn(game)))


def test_hidden_press_leaves_only_a_mark_on_a_cached_report(client, game):
    client.get(turn(game))
    correspondence.hide_press(game.pk, cast.gm(), game.press.get().pk, "Libel.")
    page = words(client.get(turn(game)))
    assert "Press hidden by the GM: Libel." in page
    assert "deny" not in page


def test_a_corrected_report_replaces_the_cached_one_which_stays_readable(client, game):
    client.get(turn(game))
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue + Handcuffs", "A slip.")
    new, old = words(client.get(turn(game))), words(client.get(f"{turn(game)}revisions/0/"))
    assert "Tongue + Handcuffs" in new
    assert "replaces version 1. The GM’s reason: A slip." in new
    assert "no longer stands. The GM’s reason: A slip." in old
    assert "Tongue + Handcuffs" not in old
    assert "(superseded)" in client.get(f"{turn(game)}revisions/0.txt").text


@pytest.mark.usefixtures("seventh_game")
def test_a_turn_that_was_taken_back_says_so(client):
    game = cast.running("matches", 2)
    cast.send(game, next(iter(game.turn.to_play)), ready=True)
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "Wrong tab.")
    assert "Wrong tab. The turn was taken back." in words(client.get(turn(game)))
    assert f"{turn(game)}revisions/0/" in client.get(f"/games/{game.pk}/").text


def test_the_plain_text_has_the_plays_the_press_and_the_deadline(client, game):
    response = client.get(f"/games/{game.pk}/turns/1.txt")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    for part in (
        "Ann: Buns",
        "> I *deny* <b>it</b>.",
        f"Deadline: {local_time(game.turn.deadline)}.",
        turn(game),
    ):
        assert part in response.text


@pytest.mark.parametrize(
    "rest", ["", "turns/1/", "turns/1.txt", "state/", "state.txt", "log/", "check/", "feed.atom"]
)
def test_a_practice_game_is_not_there_for_a_stranger(client, game, rest):
    assert client.get(f"/games/{game.pk}/{rest}").status_code == 200
    Game.objects.update(is_practice=True)
    assert client.get(f"/games/{game.pk}/{rest}").status_code == 404


def test_a_practice_report_opens_for_its_player_and_is_not_left_in_the_cache(client):
    client.post("/practice/", {"game": "cottaging"})
    address = turn(Game.objects.get(), 0)
    assert "private" in client.get(address)["Cache-Control"]
    assert client.get(address).status_code == 200
    assert Client().get(address).status_code == 404


def test_signed_in_readers_share_a_cached_report_but_each_has_their_own_zone(db):
    game = cast.play_turn(cast.running())
    address, dee = f"/games/{game.pk}/turns/1/", cast.account("Dee", time_zone="Asia/Tokyo")
    ann, bob = signed_in("Ann"), signed_in("Bob")
    assert queries(ann, address) > queries(bob, address) == 3
    assert "JST" in signed_in("Dee").get(address).text and "JST" not in bob.get(address).text
    assert dee.username not in bob.get(address).text
