"""Plays the rule cases in cases/*.toml.

A file gives the `game`, `options` and `setup` that its cases start from. A case, and each of its sides, may
add to them. In a `setup` or a `then`, a capitalised key is a player, and "" stands for null.

A `legal` side has an `order` that is accepted after the case's `turns`, perhaps the standard notation it is
`played` as, and what the position holds `then`. An `illegal` side has an `order`, words that the refusal
`says`, and the rule that it `cites` if that is not the case's own.
"""

import re
import tomllib
from pathlib import Path

import pytest

from games.catalogue.mornington.rules import Game
from games.engine.chance import Chance
from games.engine.errors import OrderError
from games.engine.registry import GAMES, open_table

CHANCE = Chance("cases")
WHOLE = {"blocks", "stacks", "flags", "pieces"}
FILES = [tomllib.loads(path.read_text()) for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))]


def merged(old, new):
    both = {key: merged(old[key], new[key]) for key in new if key in old and is_partial(key, new[key])}
    return old | new | both


def is_partial(key, value):
    return isinstance(value, dict) and key not in WHOLE


CASES = [
    merged({k: v for k, v in file.items() if k != "case"}, case) for file in FILES for case in file["case"]
]


def sides(kind):
    return [
        pytest.param(merged(case, side), id=f"{case['rule']}: {case['name']}: {side['order']}")
        for case in CASES
        for side in case[kind]
    ]


def as_position(short):
    def nulled(value):
        return (
            {k: nulled(v) for k, v in value.items()}
            if isinstance(value, dict)
            else None
            if value == ""
            else value
        )

    players = {key: value for key, value in short.items() if key[0].isupper()}
    return nulled({key: value for key, value in short.items() if key not in players} | {"players": players})


def start(side):
    game = open_table(side["game"], side.get("players", ["Ann", "Bob", "Cy"]), side.get("options", {}))
    setup = as_position(side.get("setup", {}))
    setup["players"] = {
        n: e for n, e in setup["players"].items() if n in (*game.table.players, *game.seatless)
    }
    state = game.set_up(setup, CHANCE).state
    for order in side.get("turns", []):
        step = game.resolve(state, {state.me.name: order}, CHANCE)
        assert step.rulings[0].ruling == "accepted", step.rulings[0].reason
        state = step.state
    return game, state


def picked(actual, wanted):
    return {k: picked(actual[k], v) if is_partial(k, v) else actual[k] for k, v in wanted.items()}


@pytest.mark.parametrize("side", sides("legal"))
def test_the_legal_side_is_played(side):
    game, state = start(side)
    step = game.resolve(state, {state.me.name: side["order"]}, CHANCE)
    (ruling,) = step.rulings
    assert (ruling.ruling, ruling.reason, ruling.fines) == ("accepted", None, 0)
    assert ruling.played == side.get("played", ruling.played)
    assert game.resolve(state, {state.me.name: ruling.played}, CHANCE).events == step.events
    assert all(event.describe().endswith(".") for event in step.events)

    outcome, wanted = step.state.outcome, as_position(side.get("then", {}))
    assert picked(game.position(step.state), wanted) == wanted
    assert (outcome and list(outcome.winners)) == side.get("winners")
    assert game.restore(game.position(step.state)) == step.state


@pytest.mark.parametrize("side", sides("illegal"))
def test_the_illegal_side_is_refused(side):
    game, state = start(side)
    with pytest.raises(OrderError) as refusal:
        game.read(state, state.me.name, side["order"])
    assert side["says"] in refusal.value.message
    assert refusal.value.rule.removeprefix("rule ") == side.get("cites", side["rule"])
    (ruling,) = game.resolve(state, {state.me.name: side["order"]}, CHANCE).rulings
    assert (ruling.ruling, ruling.reason) == ("amended", str(refusal.value))


def test_every_rule_of_section_4_has_a_case_with_both_sides():
    last = {0: 0, 1: 5, 2: 7, 3: 4, 4: 7}
    rules = {f"4.{part}.{number}" for part, top in last.items() for number in range(min(top, 1), top + 1)}
    cited = {case["rule"] for case in CASES if case["legal"] and case["illegal"]}
    assert {rule for rule in cited if re.match(r"\d", rule)} == rules


def test_every_action_is_played_in_some_case():
    played = set()
    for side in (param.values[0] for param in sides("legal")):
        game, state = start(side)
        played |= {act.action for act in game.parse(state, side["order"]).acts}
    games = [open_table(slug, ["Ann", "Bob"], {}) for slug, rules in GAMES.items() if issubclass(rules, Game)]
    assert played == {action for game in games for action in game.actions}
