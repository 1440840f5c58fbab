from inspect import isfunction

import pytest

from games.computers import choose
from games.engine.chance import Chance
from games.engine.errors import OrderError, SetupError
from games.engine.info import PACE
from games.engine.protocol import Rules
from games.engine.record import decode, encode
from games.engine.registry import GAMES, open_table
from games.engine.verify import verify
from games.engine.whole_rounds import NoChoiceLeft, WholeRounds
from tests.support.records import exported, play_out, replayed

PLACED = {"round": 2, "players": {"Ann": {"station": "Kennington"}, "Bob": {"station": "Stockwell"}}}
OFFERED = [slug for slug, rules in GAMES.items() if PACE in rules.info.options]


def after(*turns, game="mornington", setup=None, players=("Ann", "Bob"), **keys):
    options = {"pace": "round"}
    return replayed(game=game, players=players, options=options, setup=setup or {}, turns=turns, **keys)


def results(game):
    return [(ruling.ruling, ruling.played, ruling.fines) for ruling in game.rulings[-1]]


def test_the_first_choice_that_is_legal_by_then_is_played():
    game = after({"Ann": "Oval", "Bob": "Oval; Angel; Bank"})
    assert [game.state.player(name).home for name in ("Ann", "Bob")] == ["Oval", "Angel"]
    assert (game.state.round, list(game.to_play)) == (2, ["Ann", "Bob"])


def test_a_list_that_an_earlier_move_has_spoilt_passes_with_no_fine():
    players = PLACED["players"] | {"Ann": {"station": "Kennington", "tokens": {"Bu": 3}}}
    game = after(setup=PLACED | {"players": players})
    blocked = game.rules.resolve(
        game.state, {"Ann": "Farkle [Blocking Oval]", "Bob": "[LV-1] Oval"}, Chance("")
    )
    bob = blocked.rulings[1]
    assert (bob.ruling, bob.played, bob.fines) == ("accepted", "Pass", 0)
    assert NoChoiceLeft("Bob", passes=True) in blocked.events
    assert blocked.state.player("Bob").tokens == game.state.player("Bob").tokens


def test_where_a_pass_is_illegal_a_move_is_drawn_with_no_fine():
    game = after({"Ann": "Oval", "Bob": "Oval"})
    assert results(game)[1][::2] == ("accepted", 0)
    assert game.state.player("Bob").home not in (None, "Oval")


def test_no_list_and_a_list_that_was_never_legal_are_fined():
    game = after({"Bob": "Epping; Upminster"}, setup=PLACED)
    assert [result[::2] for result in results(game)] == [("nmr", 2), ("amended", 2)]
    assert game.rulings[0][1].reason.startswith("No choice is legal as things stand. Epping is")


@pytest.mark.parametrize(
    "text",
    [
        "If Ann is at Oval: Angel; Bank",
        "Turn 1:\n1. Angel if ann is at oval\n2) Bank",
        "- if Ann's at Oval, then Angel\r\n\r\n- otherwise Bank",
        "First choice: Angel (if Ann is at Oval) | Second choice: Bank",
    ],
)
def test_a_condition_is_tested_after_the_moves_before_it(text):
    start = after()
    assert start.rules.read(start.state, "Bob", text).startswith("If Ann is at Oval: Angel")
    homes = [after({"Ann": home, "Bob": text}).state.player("Bob").home for home in ("Oval", "Epping")]
    assert homes == ["Angel", "Bank"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Oval; Anjel Road", 'Choice 2, "Anjel Road"'),
        ("Oval\n[Home]", "no choice by itself"),
        ("Oval or Angel", "a line of its own"),
        ("If Zed is at Bank: Oval", "needs one of these pieces"),
        ("Oval; " * 11, "can hold 10 choices"),
        ("Turn 2: Oval", "labelled turn 2"),
        ("; ", "no choice for your own turn"),
    ],
)
def test_a_list_is_read_whole_or_refused(text, why):
    start = after()
    with pytest.raises(OrderError, match=why):
        start.rules.read(start.state, "Ann", text)


@pytest.mark.parametrize("text", ["Pass for turn 2", "Hi GM, turn 2: Pass", "Oval; Turn 2: Pass"])
def test_a_choice_may_give_the_turn_as_the_reports_number_it(text):
    start = after({"Ann": "Kennington", "Bob": "Stockwell"})
    assert start.rules.read(start.state, "Bob", text).endswith("Pass")
    with pytest.raises(OrderError, match="labelled turn 4, but this is turn 2"):
        start.rules.read(start.state, "Bob", text.replace("2", "4"))


def test_a_list_past_the_limit_is_amended_unread():
    game = after({"Ann": "Pass" + "; " * 5000, "Bob": "Pass"}, setup=PLACED)
    assert results(game)[0][::2] == ("amended", 2)
    assert "10,000 characters" in game.rulings[0][0].reason


def test_rules_version_1_has_no_whole_rounds():
    with pytest.raises(SetupError, match="version 2 or later"):
        open_table("mornington", ["Ann", "Bob"], {"pace": "round"}, version=1)


def test_a_list_whose_turn_never_comes_is_kept_and_costs_nothing():
    setup = {
        "round": 2,
        "mc_open": True,
        "players": {"Ann": {"station": "Euston", "lv": 1}, "Bob": {"station": "Oval"}},
    }
    game = after({"Ann": "Mornington Crescent", "Bob": "Pass"}, setup=setup)
    assert (game.winners, game.rulings[0][1].ordered, results(game)[1]) == (
        ("Ann",),
        "Pass",
        ("accepted", "No turn", 0),
    )


def hunt(*turns):
    players = PLACED["players"] | {"Ostrich": {"station": "Epping", "lv": 1}}
    players["Ann"] = players["Ann"] | {"luggage": ["Ostrich Stick"]}
    return after(*turns, game="ostrich", setup=PLACED | {"players": players})


def test_whoever_has_the_stick_lists_the_ostrichs_choices_too():
    start = hunt()
    with pytest.raises(OrderError, match="You order for the Ostrich too"):
        start.rules.read(start.state, "Ann", "Pass")
    game = hunt({"Ann": "Pass\nOstrich: Theydon Bois", "Bob": "Pass"})
    assert game.state.player("Ostrich").station == "Theydon Bois"
    assert results(hunt({"Bob": "Pass"}))[0][::2] == ("nmr", 2)


@pytest.mark.parametrize("slug", OFFERED)
def test_computers_lists_are_never_fined_and_the_record_verifies(slug):
    rules = open_table(slug, ["Ann", "Bob", "Cy"], {"pace": "round", "rounds": 6})
    turns = play_out(rules, "rounds", lambda *seat: choose(*seat, "easy"))
    assert rules.outcome(turns[-1].step.state) and len(turns) <= 6
    assert {(each.ruling, each.fines) for turn in turns for each in turn.step.rulings} == {("accepted", 0)}
    assert verify(decode(encode(exported(rules, "rounds", turns)), strict=True)) is None


def test_every_method_that_a_game_may_override_is_passed_on_or_is_about_one_move():
    own = {"review", "for_filing", "turns_ahead", "as_if_to_play", "rest_of_round", "resolve_as_ruled"}
    asked = {name for name, value in vars(Rules).items() if isfunction(value) and not name.startswith("_")}
    assert asked - own <= set(vars(WholeRounds))
