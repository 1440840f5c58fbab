import time

import pytest

from games.computers import at_random
from games.computers.selfplay import Trial, actions, play
from games.engine.registry import GAMES
from tests.support.cast import give_computer


@pytest.mark.parametrize(
    ("game", "played", "names"),
    [
        ("cottaging", "Buns + Warrant Card", ["Buns", "Warrant Card"]),
        ("mornington", "[LV+1] Victoria (VC) via Green Park [Blocking Pimlico]", ["Move", "LV", "Blocking"]),
        ("mornington", "Oval (NT) [Red Token on Oval]", ["Move", "Token"]),
        ("flag", "Farkle [Flag (R) on Bank]", ["Farkle", "Flag"]),
        ("flag", "Bank (CN) [Collecting Flag (R)]", ["Move", "Collecting Flag"]),
        ("czech", "(C) Pass", ["Pass"]),
    ],
)
def test_actions_are_counted_by_name(game, played, names):
    assert actions(GAMES[game].info, played) == names


@pytest.mark.parametrize(("game", "kind"), [("czech", "quadrant"), ("flag", "team")])
def test_wins_can_be_told_by_quadrant_or_team(monkeypatch, game, kind):
    give_computer(monkeypatch, game, at_random)
    result = play(Trial(game, 2, {"rounds": 2}, "test"), 1, False, time.process_time)
    assert (result.crash, result.rounds) == (None, 2)
    assert list(result.groups) == ["seat", kind]
    assert len(set(result.groups[kind].values())) == 2
