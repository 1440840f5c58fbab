"""Starting from a `setup`, as the record format describes it."""

import re

import pytest

from games.engine.errors import SetupError

TEAMS = {"teams": {"Red": ["Ann", "Cy"], "Blue": ["Bob"]}}


def ann(**entry):
    return {"players": {"Ann": entry}}


def test_what_is_left_out_has_its_starting_value_and_the_metals_count_as_one(start):
    game, state = start(Ann={"station": "bank", "tokens": {"Re": 1, "Br": 13}}, Bob={"tokens": {"Go": 1}})
    players = game.position(state)["players"]
    assert players["Ann"] == {
        "station": "Bank",
        "line": "CN",
        "lv": 2,
        "home": "Bank",
        "out": False,
        "tokens": {"Re": 1, "Bk": 4, "Bu": 4, "Gr": 4, "Br": 1, "Si": 1, "Go": 1},
        "luggage": [],
        "wearing": [],
        "termini": [],
    }
    assert (players["Bob"]["station"], state.player("Bob").tokens.bronze) == (None, 8)


def test_a_flag_or_stick_placed_nowhere_is_where_the_rules_would_put_it(start):
    _, state = start("flag", TEAMS, Ann={"station": "Oval"}, Bob={}, Cy={"station": "Bank", "home": "Angel"})
    assert (state.flags, state.me.home) == ({"Red": "Angel"}, "Angel")
    game, state = start("ostrich", Ann={}, Bob={})
    assert sorted(player.luggage for player in state.players) == [(), (), ("Ostrich Stick",)]
    assert game.position(state)["order"] == ["Ann", "Bob", "Ostrich"]


def test_the_block_of_the_player_to_play_has_already_been_lifted(start):
    assert start(setup={"blocks": {"Bank": "Ann", "Oval": "Bob"}}, Ann={}, Bob={})[1].blocks == {
        "Oval": "Bob"
    }


@pytest.mark.parametrize(
    ("slug", "setup", "cause"),
    [
        ("mornington", {"rond": 2}, 'unknown key "rond"'),
        ("mornington", {"round": 0}, "$.round"),
        ("mornington", {"to_play": "Di"}, 'names "Di"'),
        ("mornington", {"to_play": "Ann"} | ann(out=True), "Ann is out"),
        ("mornington", {"players": {name: {"out": True} for name in ("Ann", "Bob", "Cy")}}, "Every player"),
        ("mornington", {"players": {"Ann": {}, "ann": {}}}, "one player twice"),
        ("mornington", {"order": ["Bob", "Ann", "Cy"]}, "must begin with the players"),
        ("mornington", {"wild": ["MC"]}, "is never one"),
        ("mornington", {"wild": ["Oval", "Oval"]}, "must all differ"),
        ("mornington", {"blocks": {"MC": "Bob"}}, "cannot be Blocked"),
        ("mornington", {"stacks": {"Oval": ["Re"] * 7}}, "length <= 6"),
        ("mornington", {"stacks": {"Oval": ["Re"], "oval": ["Bu"]}}, "named twice"),
        ("mornington", {"flags": {"Red": "Oval"}}, "has no Flags"),
        ("mornington", ann(station="Ovl"), "Did you mean Oval"),
        ("mornington", ann(station="Oval", line="VC"), 'is on NT, not "VC"'),
        ("mornington", ann(line="VC"), "a line but no station"),
        ("mornington", ann(lv=11), "Ann's entry is not valid"),
        ("mornington", ann(tokens={"Re": -1}), ">= 0"),
        ("mornington", ann(tokens={"Pink": 1}), 'no token "Pink"'),
        ("mornington", ann(tokens={"Re": 1, "Red": 2}), "twice"),
        ("mornington", ann(luggage=["Kneecaps"]), 'no item "Kneecaps"'),
        ("mornington", ann(wearing=["Chocolate Bar"]), "can wear only"),
        ("mornington", ann(pieces={"C": "Oval"}), 'unknown key "pieces"'),
        ("czech", {"order": ["Ann", "Bob", "Cy", "Di", "Ed"]}, "more players than"),
        ("czech", {"quadrants": {"Ann": "North"}}, 'no quadrant "North"'),
        ("czech", {"quadrants": {"Ann": "NE", "Bob": "NE"}}, "Two players have"),
        ("czech", ann(station="Oval"), "no station, line or home"),
        ("czech", ann(pieces={"D": "Oval"}), "needs a Commuter"),
        ("czech", ann(pieces={"C": "Oval", "Q": "Bank"}), 'not "Q"'),
        ("czech", ann(pieces={"C": "Oval", "D": "Oval"}), "Two pieces stand at Oval"),
        ("czech", ann(pieces={"C": "Oval", "CT": "Bank"}, unmoved=["CT"]), "no Tourist at a start"),
        ("czech", ann(pieces={"C": "Epping", "D": "Beckton", "I": "Amersham"}), "No quadrant is left clear"),
        ("flag", {"flags": {"Green": "Oval"}}, 'not "Green"'),
        ("flag", {"flags": {"Red": "Oval"}} | ann(luggage=["Flag (R)"]), "more than one place"),
        ("flag", {"flags": {"Blue": "Oval"}, "players": {"Bob": {"out": True}}}, "Blue team is out"),
        ("flag", ann(out=True, luggage=["Flag (B)"]), "cannot carry"),
        ("flag", {"players": {"Ann": {"home": "Oval"}, "Cy": {"home": "Bank"}}}, "different Homes"),
        ("ostrich", {"players": {"Ostrich": {"out": True}}}, "must be in the game"),
        ("ostrich", {"players": {"Ostrich": {"luggage": ["Ostrich Stick"]}}}, "cannot carry the Stick"),
        ("ostrich", ann(luggage=["Ostrich Stick"] * 2), "only one Ostrich Stick"),
        ("ostrich", ann(out=True, luggage=["Ostrich Stick"]), "who is out cannot carry"),
        ("ostrich", {"pecked": ["Di"]}, 'names "Di"'),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(start, slug, setup, cause):
    with pytest.raises(SetupError, match=re.escape(cause)):
        start(slug, TEAMS if slug == "flag" else {}, setup, Ann={}, Bob={}, Cy={})
