"""Starting a game, joining one, and the API that order forms and computer players use."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from games.catalogue.mornington.rules import PASS, Mornington, Order, Tokens, house
from games.catalogue.mornington.rules.actions import BLOCKING, EATING, OPENING, SHUNTING
from games.engine.chance import Chance
from games.engine.errors import Illegal, SetupError
from games.engine.protocol import Table

BOB = {"station": "Upney"}


def test_version_1_keeps_the_numbers_that_its_games_were_played_with():
    first = house.HOUSES[1]
    assert (first.starting_tokens, first.fine, first.czech_red) == (Tokens(4, 4, 4, 4, 4), 2, 8)
    assert {name: str(price) for name, price in first.prices.items()} == {
        "Wild": "1 Red",
        "Charge Tunnel": "2 Green",
        "Straddle": "1 Green",
        "Opening MC": "3 Gold",
        "Blocking": "3 Blue",
        "Shunting": "2 Red",
        "Claiming Stick": "3 Blue",
    }


def test_a_table_is_priced_by_its_own_rules_version(start, monkeypatch):
    old, _ = start(Ann={}, Bob={})
    monkeypatch.setitem(house.HOUSES, 99, replace(house.HOUSES[1], prices={"Blocking": Tokens(blue=1)}))
    new = Mornington(Table(players=old.table.players, options=old.table.options, version=99, graph=old.graph))
    assert [BLOCKING.describe_cost(game) for game in (old, new)] == ["3 Blue", "1 Blue"]


def test_the_action_table_shows_each_games_own_prices(start):
    game, _ = start("anti-mc", Ann={}, Bob={})
    rows = {
        action.notation: (action.phase, action.minutes, action.describe_cost(game)) for action in game.actions
    }
    assert rows["[Shunting player to station]"] == ("Post", 20, "free")
    assert rows["[Blocking station]"] == ("Post", 20, "1 Blue")
    assert "[Wild]" not in rows


def test_three_wild_stations_are_drawn_from_the_seed(start):
    draws = [start(seed=seed, Ann={}, Bob={})[1].wild for seed in ("a", "a", "b")]
    assert draws[0] == draws[1] != draws[2]
    assert len(set(draws[0])) == 3


@pytest.mark.parametrize("sizes", [(2, 2), (4, 4), (2, 2, 1), (3, 3, 2), (2, 2, 2, 2), (3, 1, 1, 1), (5, 2)])
def test_team_mates_do_not_play_in_a_row_if_that_can_be_avoided(sizes):
    teams = {
        colour: [f"{colour}{n}" for n in range(size)] for colour, size in zip("RBGY", sizes, strict=False)
    }
    players = sorted(name for team in teams.values() for name in team)
    orders = [Mornington.seating(players, {"teams": teams}, Chance(str(seed))) for seed in range(20)]
    for order in orders:
        assert sorted(order) == players
        meetings = sum(a[0] == b[0] for a, b in pairwise([*order, order[0]]))
        assert meetings == max(2 * max(sizes) - len(players), 0)
    assert len({order[0] for order in orders}) > 1


def test_a_newcomer_plays_last_but_before_the_ostrich(start):
    game, state = start("ostrich", setup={"to_play": "Ostrich"}, Ann={}, Bob=BOB, Ostrich={"station": "Oval"})
    state = game.admit(state, "Cy").state
    assert (state.names, state.me.name) == (["Ann", "Bob", "Cy", "Ostrich"], "Ostrich")
    assert game.restore(game.position(state)) == state
    for name in ("ann", "Ostrich"):
        with pytest.raises(SetupError):
            game.admit(state, name)


@pytest.mark.parametrize(
    ("slug", "cy", "admission"),
    [
        ("mornington", {}, "open"),
        pytest.param("anti-mc", {}, "by consent", id="4.4.2: by consent"),
        pytest.param("anti-mc", {"out": True}, "closed", id="4.4.2: never after a loss"),
        pytest.param("czech", {}, "closed", id="4.2.5: no late joiners"),
        pytest.param("flag", {}, "closed", id="4.1.1: teams are fixed"),
    ],
)
def test_each_game_has_its_own_terms_for_newcomers(start, slug, cy, admission):
    game, state = start(slug, Ann={}, Bob={}, Cy=cy)
    assert game.admission(state) == admission
    if admission == "closed":
        with pytest.raises(SetupError, match="cannot take a newcomer"):
            game.admit(state, "Di")
    else:
        assert game.admit(state, "Di").state.names[-1] == "Di"


def test_a_ninth_player_is_not_admitted(start):
    game, state = start(**{f"P{number}": {} for number in range(8)})
    assert game.admission(state) == "closed"


def test_a_waiting_player_is_shown_the_map_without_their_own_block(start):
    game, state = start(setup={"blocks": {"Barking": "Bob", "Bank": "Cy"}}, Ann={}, Bob=BOB, Cy={})
    with pytest.raises(Illegal, match="It is Ann's turn"):
        game.read(state, "Bob", "East Ham")
    waiting = game.as_if_to_play(state, "Bob")
    assert (game.read(waiting, "Bob", "East Ham"), waiting.blocks) == ("East Ham (DL)", {"Bank": "Cy"})


def test_actions_before_the_move_are_offered_first_and_change_the_moves(start):
    ann = {"station": "Goodge Street", "luggage": ["Chocolate Bar"], "tokens": {"Go": 3, "Bk": 0}, "lv": 1}
    game, state = start(Ann=ann, Bob=BOB)
    offered = {choice.act for offer in game.offers(state, Order()) for choice in offer.choices}
    before = [OPENING(), EATING("Chocolate Bar")]
    assert offered > set(before)
    assert game.moves(state, before[:1], to=game.graph.goal) == []
    (move,) = game.moves(state, before, to=game.graph.goal)
    assert str(move.order) == "[Opening MC] [Eating Chocolate Bar] [LV+1] Mornington Crescent (NT)"
    assert (move.lv_change, move.price, game.check(state, move.order).minutes) == (1, Tokens(), 40)


def test_a_shunt_is_offered_with_its_targets_and_its_event_carries_the_path(start):
    game, state = start(Ann={"station": "Oval"}, Bob={"station": "Clapham North"})
    (offer,) = [o for o in game.offers(state, Order(to="Clapham North")) if o.action is SHUNTING]
    assert [choice.act.args[1] for choice in offer.choices] == ["Clapham South", "Oval"]
    paths = [
        event.path for event in game.apply(state, offer.choices[1].order).events if hasattr(event, "path")
    ]
    assert paths == [("Oval", "Stockwell", "Clapham North"), ("Clapham North", "Stockwell", "Oval")]


def test_a_route_that_differs_only_by_its_branch_keeps_its_via(start):
    game, state = start(Ann={"station": "Aldgate", "lv": 1}, Bob=BOB)
    (move, *_) = game.moves(state, to="Liverpool Street")
    assert [route.line for route in game.routes(state, move)] == ["CL", "MT"]
    game, state = start(
        "czech", Ann={"pieces": {"C": "Epping", "D": "Morden"}}, Bob={"pieces": {"C": "Upney"}}
    )
    orders = [game.read(state, "Ann", f"(D) Euston via {via}") for via in ("Bank", "Waterloo")]
    assert orders == ["(D) Euston (NT)", "(D) Euston (NT) via Waterloo"]


def test_a_refusal_suggests_orders_that_are_legal(start):
    game, state = start(Ann={"station": "Oval", "home": "Epping"}, Bob=BOB)
    with pytest.raises(Illegal) as refusal:
        game.read(state, "Ann", "Epping")
    assert refusal.value.suggestions == ("[Home] Epping (CN)",)


def test_a_preview_makes_no_draw(start):
    game, state = start("ostrich", setup={"to_play": "Bob"}, Ann={"station": "Oval"}, Bob=BOB)
    preview = game.apply(state, PASS)
    assert preview.state.player("Ostrich").station is None
    assert preview.events[-1].describe() == "The Ostrich's first station will be drawn at random."


def test_the_ostrich_is_let_loose_far_from_everyone_in_place_of_its_first_turn(start):
    game, state = start("ostrich", setup={"to_play": "Bob"}, Ann={"station": "Oxford Circus"}, Bob=BOB)
    for seed in range(30):
        after = game.apply(state, PASS, Chance(str(seed))).state
        bird = after.player("Ostrich")
        assert (after.round, after.me.name, bird.lv, bird.home) == (2, "Ann", 2, None)
        assert min(game.graph.hops(bird.station, at) for at in ("Oxford Circus", "Upney")) >= 8
        assert bird.station not in state.wild


def test_a_turn_is_told_in_plain_english(start):
    game, state = start(Ann={"station": "Tower Gateway"}, Bob=BOB)
    events = game.apply(state, game.parse(state, "[LV+1] Wapping [Blocking Bank]")).events
    assert [event.describe() for event in events] == [
        "Ann's LV went up from 2 to 3.",
        "Ann rode from Tower Gateway on the Docklands Light Railway to Shadwell, "
        "then the East London line to Wapping.",
        "Ann earned 1 Black and 1 Bronze.",
        "Ann earned 1 Gold for setting off from Tower Gateway.",
        "Ann paid 3 Blue for [Blocking Bank].",
        "Ann Blocked Bank.",
    ]


def test_the_document_lists_what_the_token_table_does_not(start):
    setup = {"wild": ["Kenton"], "blocks": {"Bank": "Bob"}, "stacks": {"Oval": ["Re", "Si"]}}
    ann = {"station": "Angel", "luggage": ["Chocolate Bar"] * 2}
    game, state = start(setup=setup, Ann=ann, Bob={}, Cy={"out": True})
    assert game.document(state).split("\n\n") == [
        "Round 1 of 60. Ann to play.\nMornington Crescent is closed.",
        "Homes:\n  Ann: Angel",
        "Luggage:\n  Ann: Chocolate Bar x2",
        "Token Stacks, bottom first:\n  Oval: Re Si",
        "Blocks:\n  Bank, by Bob",
        "Wild stations:\n  Kenton",
    ]
    rows = game.standings(state).rows
    assert rows[0].cells == ("Angel (NT)", "2", "4", "4", "4", "4", "0", "1", "0")
    assert [row.out for row in rows] == [False, False, True]
