"""Properties of random games in which the players use their actions."""

import random
from functools import cache

import pytest

from games.catalogue.mornington.rules import FARKLE, PASS, Order
from games.catalogue.mornington.rules.actions import BLOCKING
from games.catalogue.mornington.rules.house import MOST_STACKS, STACK_HEIGHT, TOP_LV
from games.catalogue.mornington.rules.variants.czech.pieces import pieces_of
from games.engine.chance import Chance
from games.engine.registry import open_table

SLUGS = ["mornington", "anti-mc", "czech", "flag", "ostrich"]
NEIGHBOURS = {
    "Ann": {"station": "Euston", "luggage": ["Bowler Hat", "Lukewarm Burger"], "tokens": {"Go": 3}},
    "Bob": {"station": "Warren Street", "luggage": ["Chocolate Bar"]},
    "Cy": {"station": "Oxford Circus"},
}


def crowded(game, state, dice):
    """A Move that meets someone if any does, since Moves drawn evenly almost never would."""
    moves = game.moves(state)
    meeting = {*game.pieces(state).values(), *state.flags.values(), *state.stacks}
    moves = [move for move in moves if move.station in meeting and dice.random() < 0.5] or moves
    return dice.choice(moves).order if moves else PASS


def with_actions(game, state, order, dice):
    for _ in range(dice.randrange(3)):
        if offers := game.offers(state, order):
            order = dice.choice(dice.choice(offers).choices).order
    return order


@cache
def played(slug):
    """The game, and each turn of two matches as (state, order, state after, chance)."""
    game, turns = open_table(slug, list(NEIGHBOURS), {"rounds": 14}), []
    for seed, setup in enumerate(({}, {} if slug == "czech" else {"players": NEIGHBOURS})):
        dice, chance = random.Random(seed), Chance(str(seed))
        state = game.set_up(setup, chance).state
        while not state.outcome:
            order = with_actions(game, state, crowded(game, state, dice), dice)
            turns.append((state, order, game.apply(state, order, chance).state, chance))
            state = turns[-1][2]
    return game, turns


@pytest.fixture(params=SLUGS)
def match(request):
    return played(request.param)


def test_an_order_prints_and_reads_back_the_same(match):
    game, turns = match
    for state, order, _, _ in turns:
        standard = game.check(state, order).order
        assert game.parse(state, str(standard)) == standard
        assert game.check(state, standard).order == standard


def test_an_order_played_from_its_text_gives_the_same_state(match):
    game, turns = match
    for state, order, after, chance in turns:
        assert game.resolve(state, {state.me.name: str(order)}, chance).state == after


def test_every_state_survives_being_printed_and_keeps_within_the_limits(match):
    game, turns = match
    for _, _, state, _ in turns:
        assert game.restore(game.position(state)) == state
        assert all(min(player.tokens.coins.values()) >= 0 for player in state.players)
        assert all(0 <= player.lv <= TOP_LV for player in state.players)
        assert len(state.stacks) <= MOST_STACKS
        assert all(0 < len(stack) <= STACK_HEIGHT for stack in state.stacks.values())
        assert state.mc_open or game.graph.goal not in game.pieces(state).values()


def test_every_move_costs_what_it_says_and_takes_the_route_it_shows(match):
    game, turns = match
    dice = random.Random(0)
    for state, *_ in turns[::3]:
        moves = game.moves(state)
        for move in dice.sample(moves, min(len(moves), 12)):
            turn = game.check(state, move.order)
            assert (turn.order, turn.ride, turn.spent) == (move.order, move.ride, move.price)


def test_every_other_route_can_be_ordered_as_it_is_shown(match):
    game, turns = match
    dice = random.Random(0)
    for state, *_ in turns[::5]:
        move = dice.choice(game.moves(state))
        routes = game.routes(state, move)
        assert move.ride in [route.ride for route in routes]
        assert all(game.check(state, route.order).ride == route.ride for route in routes)


def test_every_action_offered_is_accepted_at_its_price(match):
    game, turns = match
    for state, order, _, _ in turns[::4]:
        spent = game.check(state, order).spent
        for offer in game.offers(state, order):
            for choice in offer.choices[:: 40 if offer.action is BLOCKING else 1]:
                assert game.check(state, choice.order).spent == spent + choice.price


def test_no_move_that_the_referee_would_accept_is_missing_from_the_list(match):
    game, turns = match
    for state, *_ in turns[:: len(turns) // 2]:
        listed = {(move.piece, move.station) for move in game.moves(state) if not move.before + move.after}
        for piece in ["C", *state.me.pieces][:3] if state.me.pieces else [""] * bool(state.me.station):
            accepted = {at for at in game.graph.stations if game.allows(state, Order(piece=piece, to=at))}
            tunnels = {m.station for m in game.moves(state) if m.piece == piece == "I" and not m.after}
            assert accepted == {station for code, station in listed if code == piece} | tunnels


def test_czech_pieces_never_share_a_station_and_no_turn_ends_in_check():
    game, turns = played("czech")
    for state, order, after, _ in turns:
        stations = [station for player in after.players for station in pieces_of(player).values()]
        assert len(stations) == len(set(stations))
        assert not game.checks(game.check(state, order).state, state.me.name)


def test_a_commuter_is_in_check_exactly_when_an_enemy_controls_its_station():
    game, turns = played("czech")
    verdicts = set()
    for state, *_ in turns:
        controlled = any(state.me.station in game.controlled(state, enemy.name) for enemy in state.others())
        assert bool(game.checks(state, state.me.name)) == controlled != game.allows(state, FARKLE)
        verdicts.add(controlled)
    assert verdicts == {True, False}


def test_each_flag_and_the_stick_is_in_exactly_one_place():
    for slug, things in (("flag", ["Flag (R)", "Flag (B)", "Flag (G)"]), ("ostrich", ["Ostrich Stick"])):
        for _, _, state, _ in played(slug)[1][2:]:
            places = [item for player in state.players for item in player.luggage]
            places += [f"Flag ({team[0]})" for team in state.flags]
            assert [places.count(thing) for thing in things] == [1] * len(things)
