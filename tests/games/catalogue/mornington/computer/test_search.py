"""Positions with one right idea, which the computer must find."""

import json

import pytest

from games.catalogue.mornington.computer import lookahead
from games.catalogue.mornington.computer.distances import distances_of
from games.computers import STRENGTHS, choose
from games.engine.chance import Chance
from games.engine.registry import open_table
from network.graph import bundled

WILD = {"wild": ["Kenton", "Epping", "Balham"]}
FAR = {"station": "Upney"}


def think(slug, setup=None, options=None, strength="middle", **players):
    """The computer's order, and the state after it."""
    game = open_table(slug, [name for name in players if name != "Ostrich"], options or {})
    state = game.set_up({"round": 4, **WILD, **(setup or {}), "players": players}, Chance("game")).state
    order = choose(game, state, state.me.name, Chance("computer"), strength)
    return order, game.apply(state, game.parse(state, order)).state, game


def test_it_buys_a_meal_and_opens_mc_to_win():
    ann = {"station": "Leicester Square", "lv": 3, "tokens": {"Go": 3, "Br": 1, "Bk": 0}}
    order, state, _ = think("mornington", Ann=ann, Bob=FAR)
    assert ("[Eating" in order, state.outcome.winners) == (True, ("Ann",))


def test_it_blocks_a_rival_who_is_about_to_win():
    order, _, _ = think("mornington", Ann=FAR, Bob={"station": "Warren Street", "tokens": {"Go": 3, "Bk": 0}})
    assert order.endswith("[Blocking Euston]")


def test_with_no_move_it_farkles_to_block_since_a_pass_plays_no_action():
    ann = {"station": "Brixton", "lv": 0, "tokens": {"Re": 0, "Gr": 0}}
    bob = {"station": "Warren Street", "tokens": {"Go": 3, "Bk": 0}}
    for number in range(2, 22):
        order, _, _ = think("mornington", {"round": number, "blocks": {"Stockwell": "Bob"}}, Ann=ann, Bob=bob)
        assert order.endswith("Farkle [Blocking Euston]")


def test_it_shunts_a_rival_on_to_mc():
    bob = {"station": "Warren Street", "line": "NT"}
    assert think("anti-mc", Ann={"station": "Tottenham Court Road"}, Bob=bob)[1].outcome.winners == ("Ann",)


def test_it_pays_for_a_move_rather_than_take_the_free_one_to_mc():
    blocks = dict.fromkeys(("Chalk Farm", "Euston", "Kentish Town"), "Bob")
    order, _, _ = think("anti-mc", {"blocks": blocks}, Ann={"station": "Camden Town", "lv": 0}, Bob=FAR)
    assert order.startswith("[Charge Tunnel]")


def test_it_collects_a_flag_and_brings_one_home():
    bob = {"station": "Amersham", "home": "Stockwell"}
    assert "[Collecting Flag (B)]" in think("flag", Ann={"station": "Oval", "home": "Bank"}, Bob=bob)[0]
    ann = {"station": "Oval", "home": "Waterloo", "luggage": ["Flag (B)"]}
    assert think("flag", Ann=ann, Bob=bob)[1].outcome.winners == ("Ann",)


def test_it_stops_a_carrier_who_is_about_to_get_home():
    bob = {"station": "Oval", "home": "Waterloo", "luggage": ["Flag (R)"]}
    order, _, _ = think("flag", Ann={"station": "Clapham North", "home": "Morden"}, Bob=bob)
    assert "[Looting Flag (R)]" in order


def test_it_pounces_and_gets_rid_of_the_stick():
    ostrich, stick = {"station": "Clapham North"}, {"luggage": ["Ostrich Stick"]}
    assert think("ostrich", Ann={"station": "Oval"}, Bob=FAR | stick, Ostrich=ostrich)[1].outcome.winners == (
        "Ann",
    )
    assert (
        "[Giving Stick to Bob]"
        in think("ostrich", Ann={"station": "Oval"} | stick, Bob=FAR, Ostrich=ostrich)[0]
    )


def test_it_steers_the_ostrich_out_of_reach():
    players = {
        "Ann": {"station": "Oval", "wearing": ["Kneecaps"]},
        "Bob": FAR | {"luggage": ["Ostrich Stick"]},
    }
    _, state, game = think("ostrich", {"to_play": "Ostrich"}, **players, Ostrich={"station": "Stockwell"})
    ostrich_at = state.player("Ostrich").station
    assert ostrich_at != "Oval" and not game.moves(state, to=ostrich_at)


@pytest.mark.parametrize(
    ("ann", "bob", "wanted"),
    [
        ({"D": "Shadwell"}, {"C": "Morden"}, "(D) Bank"),
        ({"D": "Angel"}, {"C": "Upney", "I": "Oval"}, "(D) Oval (NT) [Taking Inspector]"),
        ({"CT": "Holborn"}, {"C": "Upney"}, "[Promoting to Inspector]"),
    ],
)
def test_it_mates_takes_and_promotes(ann, bob, wanted):
    broke = {"Re": 0, "Bk": 0, "Gr": 0}
    order, _, _ = think(
        "czech", Ann={"pieces": {"C": "Amersham"} | ann}, Bob={"pieces": bob, "tokens": broke}
    )
    assert wanted in order


@pytest.mark.parametrize("strength", STRENGTHS)
@pytest.mark.parametrize("slug", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
def test_its_orders_are_legal_and_depend_only_on_the_position_and_its_seed(slug, strength, monkeypatch):
    monkeypatch.setattr(lookahead, "MOST_WORK", 500)
    teams = {} if slug == "czech" else {"teams": {"Red": ["Ann", "Cy"], "Blue": ["Bob"]}}
    game = open_table(slug, ["Ann", "Bob", "Cy"], {"rounds": 3 if strength == "strong" else 4} | teams)
    state = game.set_up({}, Chance("game")).state
    while not state.outcome:
        actor, stored = state.me.name, json.loads(json.dumps(game.position(state), sort_keys=True))
        order = choose(game, state, actor, Chance("computer"), strength)
        assert choose(game, game.restore(stored), actor, Chance("computer"), strength) == order
        step = game.resolve(state, {actor: order}, Chance("game"))
        assert step.rulings[0].ruling == "accepted"
        state = step.state


def test_the_distances_agree_with_the_engine_until_a_ride_could_loop():
    graph = bundled()
    distances = distances_of(graph)
    for station in list(graph.stations)[::6]:
        for lv, rides in enumerate(graph.rides_up_to(station, 7)):
            exact, estimate = distances.bits(ride.end for ride in rides), distances.ends[station][lv]
            assert estimate == exact if lv < 4 else estimate & exact == exact
    assert [distances.turns("Oval", lv, "Morden") for lv in (9, 4, 1)] == [1, 2, 4]


def test_of_the_orders_that_win_it_plays_the_plainest():
    bob = FAR | {"luggage": ["Ostrich Stick"]}
    order, _, _ = think("ostrich", Ann={"station": "Euston"}, Bob=bob, Ostrich={"station": "Warren Street"})
    assert order.startswith("[LV-1] Warren Street") and order.count("[") == 2


def test_the_strong_player_builds_a_stack_beside_mc_and_straddles_from_it():
    ann = {"station": "Victoria", "lv": 4, "tokens": {"Go": 3, "Bk": 0, "Gr": 1}}
    order, state, game = think("mornington", strength="strong", Ann=ann, Bob=FAR)
    assert "Token on" in order
    state = game.apply(state, game.parse(state, "Pass")).state
    assert choose(game, state, "Ann", Chance("computer"), "strong").startswith("[Opening MC] [Straddle]")


@pytest.mark.parametrize(
    ("ann", "cy", "ostrich", "action"),
    [
        ("Epping", "Bank", "Oval", "[Wearing Kneecaps]"),
        ("Morden", "Camden Town", "Edgware", "[Claiming Stick]"),
    ],
)
def test_only_the_strong_hunter_plays_for_a_later_turn(ann, cy, ostrich, action):
    players = {
        "Ann": {"station": ann},
        "Bob": {"station": "Upminster", "luggage": ["Ostrich Stick"]},
        "Cy": {"station": cy},
        "Ostrich": {"station": ostrich, "lv": 1},
    }
    assert [action in think("ostrich", strength=s, **players)[0] for s in STRENGTHS] == [False, False, True]


def test_it_collects_the_only_enemy_flag_though_that_leaves_a_team_mate_nothing_to_fetch():
    teams = {"teams": {"Red": ["Ann", "Cy"], "Blue": ["Bob"]}}
    ann, cy = {"station": "Oval", "home": "Bank"}, {"station": "Waterloo", "home": "Bank"}
    bob = {"station": "Amersham", "home": "Stockwell"}
    assert "[Collecting Flag (B)]" in think("flag", options=teams, Ann=ann, Bob=bob, Cy=cy)[0]
