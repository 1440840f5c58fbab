import pytest

from games.engine.adjustments import Amendment
from games.engine.record import Record, RecordError
from games.engine.replay import replay
from games.engine.report import game_report
from tests.support.records import CAST

PLAYERS = tuple(CAST[:6])


def record(house, turns, *amendments):
    return Record(
        format=1,
        game="cottaging",
        seed="house",
        players=PLAYERS,
        options={"house": house},
        turns=tuple(dict.fromkeys(PLAYERS, order) for order in turns),
        adjustments=tuple(Amendment(after=after, house=new) for after, new in amendments),
    )


def first_rulings(*args):
    return [turn[0] for turn in replay(record(*args)).rulings]


def test_an_amendment_replaces_the_whole_house_from_then_on():
    house = {"nmr_fine": 3, "payoffs": {"Tongue": {"Tongue": -5}}}
    rulings = first_rulings(house, ["Tongue", None, None], (2, {"trap_fine": 0}))
    assert rulings[0].points == -5
    assert [ruling.fines for ruling in rulings] == [0, 3, 10]


def test_a_changed_factor_is_reported_with_its_true_cause():
    report = game_report(record({"card_factor": 2}, ["Tongue + Warrant Card"]))
    assert "3 × 2 = 6 (opponent's Warrant Card)" in report
    assert "The Warrant Card multiplies the opponent's score by 2 (was 0)." in report


def test_a_trigger_acts_only_when_its_conditions_hold_and_is_not_multiplied():
    rule = {"when": "match", "if": {"option": "Tongue"}, "then": {"loses": 2}}
    rulings = first_rulings({"triggers": [rule]}, ["Buns", "Tongue + Handcuffs"])
    assert [ruling.points for ruling in rulings] == [0, 3 * 3 - 2]


def test_a_barred_extra_is_neither_played_nor_owed():
    turns = ["Buns + Handcuffs", "Tongue", "Fingers + Warrant Card", "Danglies", "Buns"]
    rulings = first_rulings({"barred": ["Handcuffs"]}, turns)
    assert "A house rule bars the Handcuffs" in rulings[0].reason
    assert [ruling.played for ruling in rulings] == ["Buns", *turns[1:]]


def test_a_bar_lifted_too_late_for_both_extras_leaves_a_position_that_can_be_played():
    barred = {"barred": ["Handcuffs", "Warrant Card"]}
    game = replay(record(barred, ["Buns", "Tongue", "Danglies", "Fingers"], (4, {})))
    restored = game.rules.restore(game.rules.position(game.state))
    assert restored == game.state
    assert "Buns + Handcuffs" in game.rules.legal(restored, "Ann")


@pytest.mark.parametrize("house", [{"fine": 1}, {"nmr_fine": -1}, {"barred": ["Buns"]}, 7])
def test_an_unknown_setting_or_a_value_out_of_bounds_makes_a_record_invalid(house):
    with pytest.raises(RecordError):
        replay(record(house, []))
    with pytest.raises(RecordError, match="after turn 1"):
        replay(record({}, ["Buns"], (1, house)))
