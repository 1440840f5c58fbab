import pytest

from games.catalogue.cottaging.rules import OPTIONS, Play
from tests.support import cast
from tests.support.ordering import address, read, send, signed_in
from tests.support.pages import said

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return cast.running()


def opponent(game, turn):
    return game.rules().restore(game.position).opponent("Ann", turn)


def test_the_page_shows_the_opponent_their_plays_and_what_is_left(game):
    cast.play_turn(game, {"Ann": "Buns + Warrant Card", opponent(game, 2): "Tongue + Handcuffs"})
    response = signed_in("Ann").get(address(game))
    assert f"You meet {opponent(game, 2)}" in said(response)
    assert "They have played: Tongue + Handcuffs." in said(response)
    left = dict(response.context["left"])
    assert (left["Buns"], left["Warrant Card"]) == (["0–1", "1–2"], ["0", "1"])
    assert "Warrant Card used up (rule 5)" in said(response)
    replies = [reply for reply, _ in response.context["outlooks"][0].rows]
    assert {reply.extra for reply in replies} == {"", "Warrant Card"}


def test_the_page_tells_a_player_their_own_result_and_place(game):
    rival = opponent(game, 1)
    others = {seat.name: "Fingers" for seat in game.seats.all()}
    cast.play_turn(game, others | {"Ann": "Buns", rival: "Danglies"})
    page = read(signed_in("Ann"), game)
    assert f"your Buns met {rival}’s Danglies. You scored 5, and they scored 10." in page
    assert "You are 2nd of 6 with 5, which is 5 off the lead." in page
    assert "You are 1st of 6 with 10." in read(signed_in(rival), game)


def test_each_choice_is_scored_against_each_reply(game):
    outlooks = signed_in("Ann").get(address(game)).context["outlooks"]
    scores = {outlook.extra: dict(outlook.rows) for outlook in outlooks}
    danglies = OPTIONS.index("Danglies")
    assert scores[""][Play("Buns")][danglies] == (10, 5)
    assert scores["Handcuffs"][Play("Buns")][danglies] == (20, 15)
    assert scores["Warrant Card"][Play("Buns", "Handcuffs")][danglies] == (30, 0)


def test_a_standoff_bars_danglies_for_one_turn(game):
    cast.play_turn(game, {"Ann": "Danglies", opponent(game, 1): "Danglies"})
    ann = signed_in("Ann")
    assert "you may not play Danglies this turn" in read(ann, game)
    assert "Danglies barred by the Standoff (rule 3)" in read(ann, game)
    assert "Danglies barred" not in read(ann, game, turn=3)


def test_an_order_sent_ahead_allows_for_those_before_it_and_is_played(game):
    ann = signed_in("Ann")
    send(ann, game, option="Buns", extra="Handcuffs", turn=2)
    page = read(ann, game, turn=4)
    assert f"In turn 4 you meet {opponent(game, 4)}" in page
    assert "Handcuffs used up (rule 6)" in page
    assert f"2 v {opponent(game, 2)} Buns + Handcuffs" in page
    refused = send(ann, game, option="Tongue", extra="Handcuffs", turn=4)
    assert "Send order for turn 4" in said(refused)

    cast.play_turn(game, {"Ann": "Fingers"})
    cast.play_turn(game, {"Ann": None})
    assert cast.report(game, 2)["Ann"]["played"] == "Buns + Handcuffs"


def test_an_order_sent_ahead_is_flagged_once_it_is_illegal(game):
    ann = signed_in("Ann")
    send(ann, game, option="Buns", extra="Handcuffs", turn=3)
    page = said(send(ann, game, option="Tongue", extra="Handcuffs"))
    assert "Buns + Handcuffs Illegal: The Handcuffs can be played only once" in page


@pytest.mark.parametrize("turn", ["0", "6", "x", "²"])
def test_a_turn_that_the_game_lacks_gives_the_open_one(game, turn):
    assert "Send order for turn 1" in read(signed_in("Ann"), game, turn=turn)


def test_each_button_has_its_payoffs_against_the_options_that_the_opponent_has_left(game):
    rival = opponent(game, 2)
    cast.play_turn(
        game, {rival: "Danglies", game.rules().restore(game.position).opponent(rival, 1): "Danglies"}
    )
    context = signed_in("Ann").get(address(game)).context
    assert context["their_options"] == ["Fingers", "Tongue", "Buns"]
    tongue = context["picks"]["option"][1].payoffs
    assert (tongue["None"], tongue["Handcuffs"]) == (["0", "3", "−5"], ["0", "6", "−10"])
