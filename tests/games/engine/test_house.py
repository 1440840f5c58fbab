import pytest

from games.engine.errors import SetupError
from games.engine.house import MOST_TRIGGERS, Amendable, Trigger
from games.engine.registry import amended, open_table
from games.engine.setting import Setting

TOKENS = {"Re": "Red", "Go": "Gold"}
PRICE = Setting("prices/Opening MC", "Opening MC costs {}", {"Go": 3}, most=9, tokens=TOKENS)
FINE = Setting("fine", "The fine is {}", 2, least=-5, most=5, unit="point")
QUORUM = Setting("quorum", "The quorum is {}", "1/2", choices={"1/2": "half", "2/3": "two thirds"})
CLOSED = Setting("closed", "{} is closed", most=2, choices={name: name for name in ("Bank", "Oval", "Angel")})
RIDE = Trigger("ride", "a ride ends", (Setting("zone", "it is in zone {}", least=1, most=6),))
PAYS = Setting("pays", "the player pays {}", tokens=TOKENS)
GAME = Amendable((PRICE, FINE, QUORUM), (CLOSED,), (RIDE,), (PAYS,))
TOLL = {"when": "ride", "if": {"zone": 1}, "then": {"pays": {"Re": 1}}}


def setting(key, value):
    return {"kind": "setting", "key": key, "value": value}


def closure(station):
    return {"kind": "ban", "key": "closed", "value": station}


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (setting("prices/Opening MC", {"Go": 1}), "Opening MC costs 1 Gold (was 3 Gold)."),
        (setting("prices/Opening MC", {"Go": 0}), "Opening MC costs nothing (was 3 Gold)."),
        (setting("fine", -5), "The fine is −5 points (was 2 points)."),
        (setting("fine", 2), "The fine is 2 points."),
        (setting("quorum", "Two Thirds"), "The quorum is two thirds (was half)."),
        (closure(" bank"), "Bank is closed."),
        ({"kind": "trigger", **TOLL}, "When a ride ends, if it is in zone 1, the player pays 1 Red."),
    ],
)
def test_a_rule_is_said_with_the_old_value_beside_the_new(rule, said):
    assert str(GAME.say(GAME.check_rule(rule))) == said


def test_the_old_value_is_the_one_in_force():
    assert GAME.say(setting("fine", 1), {"fine": 4}).was == "4 points"


def test_a_house_holds_only_the_differences_and_the_later_rule_counts():
    rules = [setting("fine", 4), setting("prices/opening mc", {"gold": 1}), setting("fine", 2)]
    rules += [closure("Oval"), closure("Bank"), closure("Oval"), {"kind": "trigger", **TOLL}]
    house = {"prices": {"Opening MC": {"Go": 1}}, "closed": ["Bank", "Oval"], "triggers": [TOLL]}
    assert GAME.house_of(rules) == house == GAME.check_house(house)


def test_changes_tell_of_repeals_too():
    old, new = {"fine": 1, "closed": ["Bank", "Oval"]}, {"closed": ["Angel", "Oval"]}
    assert list(map(str, GAME.changes(old, new))) == [
        "The fine is 2 points (was 1 point).",
        "Angel is closed.",
        "Repealed: Bank is closed.",
    ]


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ([], "must be an object"),
        ({"fines": 1}, 'no setting "fines" here. Did you mean "fine"'),
        ({"fine": 6}, "from -5 to 5"),
        ({"fine": True}, "whole number"),
        ({"fine": 1, "Fine": 3}, "twice"),
        ({"prices": 1}, 'no setting "prices"'),
        ({"prices": {"Opening MC": {"Go": -1}}}, "from 0 to 9"),
        ({"prices": {"Opening MC": {"Tin": 1}}}, "1 Tin"),
        ({"prices": {"Opening MC": 3}}, "from 0 to 9"),
        ({"closed": "Bank"}, "must be a list"),
        ({"closed": ["Bank", "Oval", "Angel"]}, "2 at most"),
        ({"closed": [["Bank"]]}, "Bank"),
        ({"triggers": [7]}, "A trigger has"),
        ({"triggers": [TOLL | {"when": "lunch"}]}, 'no trigger "lunch"'),
        ({"triggers": [TOLL | {"if": {"rain": 1}}]}, 'no condition "rain"'),
        ({"triggers": [TOLL | {"then": {"pays": {}}}]}, "would do nothing"),
        ({"triggers": [TOLL] * (MOST_TRIGGERS + 1)}, "at most"),
    ],
)
def test_a_bad_house_is_refused_with_its_cause(house, cause):
    with pytest.raises(SetupError, match=cause):
        GAME.check_house(house)


def test_a_game_that_declares_nothing_takes_an_empty_house_and_no_other():
    rules = open_table("hand-run", ["Ann", "Bob"], {"house": {}})
    assert amended(rules, {}).table == rules.table
    with pytest.raises(SetupError, match="no setting"):
        amended(rules, {"fine": 1})
