"""The guided first games, a hint's reason, the choices for practice, and what decided a game."""

import pytest

from games import computers
from games.engine.registry import GAMES
from games.models import Game
from games.practice.tutorials import OFF_THE_PATH, tutorial_of
from tests.support import cast
from tests.support.ordering import address, hinted, let_computers_play, post, practise, read, send
from tests.support.pages import said, words

pytestmark = pytest.mark.django_db


def start(client, kind, **choices):
    client.post("/practice/", {"game": kind, **choices})
    return Game.objects.latest("pk")


@pytest.mark.parametrize("kind", GAMES.automatic)
def test_a_learner_who_does_as_the_guide_says_wins_and_is_shown_why(client, kind):
    game, tutorial = start(client, kind, guided=""), tutorial_of(kind)
    steps = [turn for turn in tutorial.turns if turn.words]
    for number, turn in enumerate(steps, 1):
        let_computers_play(game)
        assert f"{number} of {len(steps)}. {turn.words}" in read(client, game)
        send(client, game, order=next(iter(turn.orders.values())))
    page = read(client, game)
    assert all(text in page for text in ("You won", tutorial.last_words, "Play a full game"))
    assert page.count("What decided it") == 2 and cast.difference_on_replay(cast.fresh(game)) is None


def test_a_learner_who_strays_is_told_and_can_take_it_back(client):
    game = start(client, "mornington", guided="")
    send(client, game, order="Victoria")
    assert OFF_THE_PATH in read(client, let_computers_play(game))
    assert "1 of 4." in said(post(client, game, take_back=1))
    assert 'value="Brixton (VC)"' in hinted(client, game).text


def test_another_way_to_the_same_end_is_not_straying(client):
    game = start(client, "czech", guided="")
    send(client, game, order="(C) Pass")
    assert "2 of 3." in read(client, let_computers_play(game))


def test_a_hint_gives_its_reason_until_the_turn_is_played(client):
    game = practise(client, "flag")
    page, rules = hinted(client, game), game.rules()
    reason = computers.explain(rules, rules.restore(game.position), "Visitor", page.context["written"])
    assert reason in words(page)
    send(client, game, order=page.context["written"])
    assert "Hint, not yet sent" not in read(client, let_computers_play(game))


def test_practice_offers_the_size_teams_and_strength_and_plays_again_with_them(client, monkeypatch):
    game, strengths = start(client, "ostrich", size=4, in_teams="on", strength="easy"), set()
    choose = computers.choose
    monkeypatch.setattr(computers, "choose", lambda *given: strengths.add(given[4]) or choose(*given))
    send(client, game, order="Angel")
    let_computers_play(game)
    assert game.options["teams"] == {"Red": ["Visitor", "Pegasus"], "Blue": ["Colossus", "Atlas"]}
    again = start(client, "ostrich", **client.get(address(game)).context["same_choices"])
    assert (
        again != game and again.options == game.options and strengths == {again.computer_strength} == {"easy"}
    )


def test_a_choice_that_the_game_lacks_is_refused(client):
    refused = client.post("/practice/", {"game": "cottaging", "size": 7})
    assert refused.status_code == 400 and "7 is not one of" in said(refused) and not Game.objects.exists()


@pytest.mark.parametrize("house", ["[" * 50_000, "1" * 5_000, "[1]", "{"], ids=len)
def test_house_rules_that_cannot_be_read_are_refused(client, house):
    refused = client.post("/practice/", {"game": "mornington", "house": house})
    assert refused.status_code in (400, 409, 422) and not Game.objects.exists()
