from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.engine.registry import GAMES
from games.models import Game, Seed
from games.practice import actions as practice
from games.seats import actions as seats
from nomicweb.ops import limits
from tests.support import cast
from tests.support.ordering import address, hinted, let_computers_play, post, practise, read, send, signed_in
from tests.support.pages import queries, said
from tests.support.seventh_game import seventh_game  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("seventh_game")]


def play(client, game):
    (actor, *_) = [a for a, player in cast.fresh(game).turn.to_play.items() if player == practice.VISITOR]
    return send(client, game, order=cast.legal(game, actor)[0])


def open_sandbox(client, game, number):
    response = client.post(reverse("games:sandbox", args=[game.pk, number]))
    copy = Game.objects.latest("pk")
    assert response.url == address(copy)
    return copy


@pytest.mark.parametrize("kind", [*GAMES.automatic, "matches"])
def test_one_post_leads_to_a_first_move_that_a_hint_can_make(client, kind):
    game = practise(client, kind)
    page = read(client, game)
    assert " 1: your turn" in page
    assert page.count("Computer") >= game.size - 1
    assert queries(client, address(game)) <= 10

    hint = hinted(client, game).context["form_context"].text
    assert not game.orders.filter(actor=practice.VISITOR).exists()
    assert send(client, game, order=hint).status_code == 200
    assert game.orders.get(actor=practice.VISITOR).text == hint


def test_the_masthead_marks_practice_and_not_games(client):
    page = client.get(address(practise(client, "cottaging"))).text
    assert 'aria-current="true">Practice<' in page
    assert 'aria-current="true">Games<' not in page


def test_the_computers_turns_are_told_in_brief_and_then_in_full(client):
    game = practise(client, "mornington")
    send(client, game, order="Epping")
    let_computers_play(game)
    send(client, game, order="Debden")
    let_computers_play(game)
    brief, _, full = read(client, game).partition("All that has happened since you played")
    assert "Visitor rode to Debden. Visitor earned" in brief
    assert "Colossus" in brief
    assert "Visitor rode from Epping" in full


def test_a_visitor_who_is_out_is_told_so_while_the_computers_play_on(client):
    game = practise(client, "anti-mc")
    send(client, game, order="Chalk Farm")
    let_computers_play(game)
    assert "You are out." not in read(client, game)
    assert "You are out." in said(send(client, game, order="Mornington Crescent"))


def test_the_front_page_starts_a_game_with_one_click_and_a_get_starts_none(client):
    assert client.get("/").text.count(f'method="post" action="{reverse("games:practice")}"') == len(
        GAMES.automatic
    )
    assert "Last Match Take one or two" in said(client.get(reverse("games:practice"), {"game": "matches"}))
    assert client.post(reverse("games:practice"), {"game": "chess"}).status_code == 400
    assert not Game.objects.exists()


def test_the_page_follows_the_computers_and_tells_what_they_did(client):
    game = practise(client, "matches")
    assert "Round 1: Colossus is thinking" in said(play(client, game))
    let_computers_play(game)
    page = read(client, game)
    assert "Visitor takes 1" in page
    assert "Colossus takes" in page


def test_a_take_back_undoes_one_turn_of_the_visitors_however_often_it_is_clicked(client):
    game = practise(client, "matches")
    play(client, game)
    before = let_computers_play(game).position
    play(client, game)
    let_computers_play(game)
    for _ in range(2):
        assert "Your last turn is taken back" in said(post(client, game, do="take_back", turn=3))
    assert cast.fresh(game).position == before
    assert post(client, game, do="take_back", turn=2).status_code == 409


def test_a_finished_game_can_be_taken_back_and_still_replays(client):
    game = practise(client, "cottaging")
    while let_computers_play(game).turn:
        page = play(client, game)
    assert "Play again" in said(page)
    assert "Turn 5: your turn" in said(post(client, game, do="take_back", turn=5))
    assert (cast.fresh(game).outcome, cast.fresh(game).winners) == ("", [])
    play(client, game)
    assert let_computers_play(game).status == Game.Status.FINISHED
    assert cast.difference_on_replay(game) is None


def test_a_practice_game_is_its_visitors_alone(client):
    game, other = practise(client, "matches"), signed_in("Ann")
    practise(other, "cottaging")
    routes = ["orders", "detail", "resign", "seat"]
    for stranger in (Client(), other):
        for route in routes:
            assert stranger.get(reverse(f"games:{route}", args=[game.pk])).status_code == 404
        assert stranger.post(reverse("games:sandbox", args=[game.pk, 0])).status_code == 404
        stranger.post(reverse("games:discard_practice", args=[game.pk]))
        assert game.title not in stranger.get(reverse("games:list")).text
    assert "Back to your game" in said(client.get(game.get_absolute_url()))
    client.post(reverse("games:discard_practice", args=[game.pk]))
    assert not Game.objects.filter(pk=game.pk).exists()


def test_a_real_game_has_no_hint_or_take_back():
    game = cast.play_turn(cast.running())
    for do in ("hint", "take_back"):
        assert post(signed_in("Ann"), game, do=do, turn=1).status_code == 403


def test_a_visitor_keeps_only_the_games_most_lately_played_and_they_expire(client, time_machine):
    played, idle, *_ = [practise(client, "matches") for _ in range(practice.MOST_GAMES)]
    play(client, played)
    newest = practise(client, "matches")
    kept = set(Game.objects.all())
    assert len(kept) == practice.MOST_GAMES
    assert played in kept
    assert idle not in kept
    time_machine.move_to(newest.expires_at + timedelta(seconds=1))
    practice.delete_expired_practice()
    assert not Game.objects.exists()


def test_games_and_hints_are_rate_limited(client, monkeypatch):
    monkeypatch.setattr(limits, "PRACTICE", limits.Limit(1, "practice games", limits.HOUR))
    monkeypatch.setattr(limits, "HINTS", limits.Limit(1, "hints", limits.MINUTE))
    game = practise(client, "matches")
    assert Client().post(reverse("games:practice"), {"game": "matches"}).status_code == 429
    assert [post(client, game, do="hint").status_code for _ in range(2)] == [200, 429]


@pytest.mark.parametrize("kind", [slug for slug, rules in GAMES.items() if not rules.info.simultaneous])
def test_a_sandbox_plays_every_side_from_a_published_position_with_its_own_seed(client, kind):
    game = cast.running(kind, GAMES[kind].info.usual_size)
    position = cast.play_turn(game).position
    game = cast.play_turn(game)
    assert "Open the sandbox" in said(client.get(reverse("games:sandbox", args=[game.pk, 1])))
    copy = open_sandbox(client, game, 1)
    assert copy.position == position
    assert len(set(Seed.objects.values_list("secret", flat=True))) == 2

    for _ in range(3):
        (actor,) = cast.fresh(copy).turn.to_play
        assert f"{actor} Hint" in read(client, copy)
        send(client, copy, order=cast.legal(copy, actor)[0])
    post(client, copy, do="take_back", turn=3)
    assert cast.fresh(copy).turns_played == 2
    assert cast.fresh(game).edition == game.edition
    assert cast.difference_on_replay(copy) is None


def test_a_sandbox_seats_a_newcomer_only_from_their_admission_on(client):
    game = cast.running("mornington", 2)
    application = seats.apply_to_join(game.pk, cast.account("Lou"), "Lou")
    seats.admit(game.pk, cast.gm(), application.pk)
    cast.play_turn(game)
    assert [open_sandbox(client, game, number).seats.count() for number in (0, 1)] == [2, 3]


def test_there_is_no_sandbox_of_an_open_turn_an_ended_game_or_a_simultaneous_one(client):
    def opening(game, number):
        return client.post(reverse("games:sandbox", args=[game.pk, number]))

    game = cast.running("matches", 2)
    assert opening(game, 1).status_code == 404
    assert "The game was over" in said(opening(game, cast.play_out(game).turns_played))
    assert "played in turn" in said(opening(cast.running(), 0))
    assert not Game.objects.filter(is_practice=True).exists()
