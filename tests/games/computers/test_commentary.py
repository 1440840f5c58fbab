from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from games.computers import explain, turning_points
from games.engine import record
from games.engine.chance import Chance
from games.engine.errors import OrderError
from games.engine.registry import GAMES, open_table
from games.engine.replay import Replay
from tests.support.records import play_out
from tests.support.seventh_game import seventh_game  # noqa: F401

RECORDS = Path(__file__).parents[2] / "fixtures" / "records"


@cache
def whole_game(slug):
    game = Replay(record.load(RECORDS / f"{slug}.json"))
    return game.rules, [stage.step for stage in game.stages() if stage.adjustment is None]


def is_sentence(text):
    return text[0].isupper() and text.endswith(".") and "None" not in text


@pytest.mark.parametrize("slug", list(GAMES.automatic))
def test_every_order_of_a_whole_game_has_a_reason(slug):
    rules, steps = whole_game(slug)
    for before, step in pairwise(steps):
        for ruling in step.rulings:
            if ruling.ruling == "accepted":
                assert is_sentence(explain(rules, before.state, ruling.actor, ruling.played))


@pytest.mark.parametrize("slug", list(GAMES.automatic))
def test_two_or_three_turns_decided_a_whole_game(slug):
    rules, steps = whole_game(slug)
    points = turning_points(rules, [step.state for step in steps])
    turns = [turn for turn, _ in points]
    assert len(turns) in (2, 3)
    assert turns == sorted(set(turns) & set(range(1, len(steps))))
    assert all(is_sentence(sentence) for _, sentence in points)


@pytest.mark.parametrize("slug", list(GAMES.automatic))
def test_a_game_that_the_gm_ended_early_has_no_more_turning_points_than_turns(slug):
    rules, steps = whole_game(slug)
    for turns in range(3):
        assert len(turning_points(rules, [step.state for step in steps[: turns + 1]])) <= turns


def test_an_illegal_order_has_no_reason():
    rules, steps = whole_game("mornington")
    with pytest.raises(OrderError):
        explain(rules, steps[0].state, steps[0].state.me.name, "Mornington Crescent")


@pytest.mark.usefixtures("seventh_game")
def test_a_game_that_declares_no_commentary_gets_the_plain_one():
    rules = open_table("matches", ["Ann", "Bob"], {})
    states = [rules.set_up({}, Chance("s")).state, *(turn.step.state for turn in play_out(rules, "s"))]
    assert is_sentence(explain(rules, states[0], "Ann", "Take 1"))
    assert turning_points(rules, states) == [(len(states) - 1, rules.outcome(states[-1]).reason)]
