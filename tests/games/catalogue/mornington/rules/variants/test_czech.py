"""The examples and the start table of Section 4.2, and what the map is told of control and check."""

import pytest

from games.catalogue.mornington.rules import Order
from games.catalogue.mornington.rules.variants.czech.threats import Check
from games.engine.chance import Chance

FAR = {"pieces": {"C": "Cockfosters"}}


def reached(game, state, piece):
    return {move.station for move in game.moves(state) if move.piece == piece}


def test_a_driver_at_angel_reaches_41_stations_and_an_inspector_two_more(start):
    driver = reached(*start("czech", Ann={"pieces": {"C": "Epping", "D": "Angel"}}, Bob=FAR), "D")
    assert len(driver) == 41
    assert driver >= {"Bank", "Euston", "Edgware", "High Barnet", "Mill Hill East", "Morden"}
    assert not driver & {"Mornington Crescent", "Warren Street", "Charing Cross", "Waterloo"}
    game, state = start("czech", Ann={"pieces": {"C": "Epping", "I": "Angel"}}, Bob=FAR)
    assert (
        reached(game, state, "I")
        == game.controlled(state, "Ann", "I")
        == driver | {"Marble Arch", "Knightsbridge"}
    )
    assert game.read(state, "Ann", "(I) [Charge Tunnel] Bank (NT)") == "(I) [Charge Tunnel] Bank (NT)"


def test_a_driver_at_ealing_broadway_has_two_lines_but_no_branch_that_needs_reversing(start):
    driver = reached(*start("czech", Ann={"pieces": {"C": "Morden", "D": "Ealing Broadway"}}, Bob=FAR), "D")
    assert driver >= {"Epping", "Hainault", "Upminster", "Edgware Road (Circle)"}
    assert not driver & {"West Ruislip", "Richmond", "Wimbledon", "Hatton Cross"}


@pytest.mark.parametrize(
    ("name", "text", "standard"),
    [
        ("Cryer", "Cryer (I) : Turnham Green (PD)", "(I) Turnham Green (PD)"),
        ("Rushton", "Rushton (BT) : Whitechapel (DL)", "(BT) Whitechapel (DL)"),
        (
            "Rushton",
            "Rushton (I): Latimer Road (HC) [Taking Tourist]",
            "(I) Latimer Road (HC) [Taking Tourist]",
        ),
    ],
)
def test_the_sources_lines_of_notation_are_legal_orders(start, name, text, standard):
    cryer = {"pieces": {"C": "Morden", "I": "Uxbridge", "CT": "Latimer Road"}}
    rushton = {"pieces": {"C": "Epping", "I": "Paddington", "BT": "Stepney Green"}}
    game, state = start("czech", setup={"to_play": name}, Cryer=cryer, Rushton=rushton)
    assert game.read(state, name, text) == standard


def test_the_pieces_start_as_rule_4_2_5_has_them(start):
    quadrants = {"Ann": "NE", "Bob": "SE", "Cy": "SW", "Di": "NW"}
    game, state = start("czech", setup={"quadrants": quadrants}, Ann={}, Bob={}, Cy={}, Di={})
    pieces = [entry["pieces"] for entry in game.position(state)["players"].values()]
    assert {code: [own[code] for own in pieces] for code in "CIDB"} == {
        "C": ["Epping", "Beckton", "Heathrow Terminal 4", "Amersham"],
        "I": ["Upminster", "Island Gardens", "Wimbledon", "Uxbridge"],
        "D": ["Walthamstow Central", "New Cross", "Richmond", "Harrow & Wealdstone"],
        "B": ["Stratford", "Tower Gateway", "Kensington (Olympia)", "West Ruislip"],
    }
    assert all(own[f"{code}T"] in game.graph.neighbours(own[code]) for own in pieces for code in "CIDB")
    assert (pieces[0]["BT"], pieces[1]["BT"]) == ("Pudding Mill Lane", "Shadwell")
    assert pieces[2]["CT"] == "Heathrow Terminals 1, 2, 3"
    assert (state.me.tokens.red, state.me.lv, game.checks(state)) == (8, 2, [])


def test_quadrants_are_drawn_at_random_from_those_left_clear(start):
    ann = {"pieces": {"C": "Epping"}}
    drawn = {start("czech", seed=str(seed), Ann=ann, Bob={})[1].player("Bob").quadrant for seed in range(20)}
    assert drawn == {"SE", "SW", "NW"}


def test_a_discovered_check_is_announced_once_with_its_line_of_attack(start):
    ann = {"pieces": {"C": "Epping", "D": "Oval", "CT": "Stockwell"}}
    game, state = start("czech", Ann=ann, Cy=FAR, Bob={"pieces": {"C": "Clapham North"}})
    step = game.apply(state, Order(piece="CT", to="Brixton"))
    check = Check("Bob", "Ann", "D", ("Oval", "Stockwell", "Clapham North"), ("NT", "NT"), jump=False)
    assert [step.events[-1]] == game.checks(step.state) == [check]
    assert check.describe() == "Bob's Commuter at Clapham North is in check from Ann's Driver at Oval."
    assert check not in game.apply(step.state, Order(stay="Pass")).events


def test_a_players_own_block_stops_shielding_them_as_their_turn_begins(start):
    ann, bob = {"pieces": {"C": "Epping", "D": "Angel"}}, {"pieces": {"C": "Oval"}}
    game, state = start("czech", setup={"blocks": {"Bank": "Bob"}}, Ann=ann, Bob=bob)
    assert not game.checks(state)
    assert isinstance(game.apply(state, Order(stay="Pass")).events[-1], Check)


def test_mate_is_judged_on_loading(start):
    ann = {"pieces": {"C": "Morden"}, "tokens": {"Re": 0, "Bk": 0, "Gr": 0}}
    game, state = start("czech", Ann=ann, Bob={"pieces": {"C": "Upney", "D": "Bank"}})
    assert (game.outcome(state).winners, game.to_play(state)) == (("Bob",), {})
    assert game.resolve(state, {}, Chance("")).state is state


def test_a_taken_piece_can_still_be_named_by_a_conditional_order(start):
    game, state = start("czech", Ann={"pieces": {"C": "Morden", "I2": "Bank"}}, Bob=FAR)
    pieces = game.pieces(state)
    assert (pieces["Ann (C)"], pieces["Ann (I2)"], pieces["Ann (D)"]) == ("Morden", "Bank", None)
