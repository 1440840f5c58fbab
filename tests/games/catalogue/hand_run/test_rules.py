import pytest

from games.engine.record import RecordError
from games.engine.report import game_report
from tests.support.records import replayed

PLAYERS = ["Ann", "Bob", "Cy"]


def played(*verdicts, turns=None, **options):
    adjustments = [{"kind": "ruling", "after": n, "verdict": each} for n, each in enumerate(verdicts)]
    turns = [{"Ann": "Paris\nRome"}] * len(verdicts) if turns is None else turns
    return replayed(game="hand-run", players=PLAYERS, options=options, turns=turns, adjustments=adjustments)


def table(game):
    return [(row.player, *row.cells) for row in game.rules.standings(game.state).rows]


def test_scores_add_up_exactly_and_the_best_comes_first():
    game = played(
        {"scores": {"bob": 0.1, "Cy": -2}}, {"scores": {"Bob": 0.2, "Ann": 1.5}}, {"scores": {"Ann": 0.5}}
    )
    assert table(game) == [("Ann", "0.5", "2"), ("Bob", "0", "0.3"), ("Cy", "0", "-2")]


@pytest.mark.parametrize(
    ("options", "verdict", "winners"),
    [
        ({}, {"ends": True}, ("Ann", "Bob")),
        ({"rounds": 1}, {}, ("Ann", "Bob")),
        ({"wins": "lowest"}, {"ends": True}, ("Cy",)),
        ({}, {"ends": True, "out": ["Ann"]}, ("Bob",)),
        ({}, {"out": PLAYERS}, ()),
    ],
)
def test_the_best_score_of_those_still_in_wins(options, verdict, winners):
    assert played({"scores": {"Ann": 3, "Bob": 3}} | verdict, **options).outcome.winners == winners


def test_a_player_who_is_out_plays_no_more():
    assert list(played({"out": ["Bob"]}).to_play) == ["Ann", "Cy"]
    with pytest.raises(
        RecordError, match=r'turn 2 cannot be made. The ruling names "Bob", who is not playing'
    ):
        played({"out": ["Bob"]}, {"scores": {"Bob": 1}})


def test_the_text_report_keeps_the_gms_lines_and_quotes_an_entrys():
    report = game_report(played({"report": "One\nTwo", "brief": "Name a river"}).record)
    assert "Ann:\n> Paris\n> Rome\nBob: No entry (NMR)" in report
    assert "One\nTwo" in report and "For turn 2:\nName a river" in report


def test_a_ruling_needs_a_turn_and_a_game_that_is_run_by_hand():
    with pytest.raises(RecordError, match="needs a turn to follow it"):
        played({}, turns=[])
    with pytest.raises(RecordError, match="not run by hand"):
        replayed(turns=[{}], adjustments=[{"kind": "ruling", "after": 0, "verdict": {}}])
