import time

import pytest

from games.computers import STRENGTHS, choose
from games.computers.selfplay import Trial, play
from games.engine.chance import Chance
from games.engine.registry import open_table
from tests.support.cast import give_computer
from tests.support.seventh_game import seventh_game  # noqa: F401


@pytest.fixture
def orders(seventh_game, monkeypatch):  # noqa: F811
    """What each strength plays in a game that declares one computer, which always takes 2."""
    give_computer(monkeypatch, "matches", lambda rules, state, actor, chance: "Take 2")
    rules = open_table("matches", ["Ann", "Bob"], {})
    state = rules.set_up({}, Chance("game")).state
    return lambda *strength: {choose(rules, state, "Ann", Chance(str(n)), *strength) for n in range(20)}


def test_a_game_with_one_computer_has_every_strength(orders):
    assert [orders(strength) for strength in STRENGTHS] == [{"Take 1", "Take 2"}, {"Take 2"}, {"Take 2"}]
    assert orders() == {"Take 2"}


def test_an_unknown_strength_is_refused(orders):
    with pytest.raises(ValueError, match="easy, middle and strong"):
        orders("hard")


@pytest.mark.parametrize(
    ("game", "strength", "against"),
    [("anti-mc", "strong", "middle"), ("anti-mc", "middle", "easy"), ("mornington", "middle", "easy")],
)
def test_the_stronger_player_wins_most_games(game, strength, against):
    trial = Trial(game, 2, {"penalty_fares": 3} if game == "anti-mc" else {}, "test", strength, against)
    results = [play(trial, number, True, time.process_time) for number in range(4)]
    assert not any(result.crash or result.illegal for result in results)
    assert sum(result.winners == result.computers for result in results) >= 3
