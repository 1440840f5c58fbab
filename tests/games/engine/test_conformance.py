"""What the host relies on, asked of every registered game and of one that lives only in the tests."""

import json
from functools import cache
from typing import NamedTuple

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.computers import choose
from games.engine.chance import Chance
from games.engine.errors import OrderError, SetupError
from games.engine.protocol import ORDER_LIMIT
from games.engine.record import decode, encode
from games.engine.registry import GAMES, open_table, read_events
from games.engine.report import game_report
from games.engine.verify import verify
from tests.support.records import CAST, careless, exported, missing, play_out
from tests.support.seventh_game import Matches, seventh_game  # noqa: F401

SEED = "conformance"
ROUNDS = 12
"""A round limit that keeps the suite quick. Self-play covers games of full length."""


class Case(NamedTuple):
    game: str
    size: int
    teams: bool

    def __str__(self):
        return f"{self.game}-{self.size}{'-teams' * self.teams}"


def cases():
    for game in (*GAMES.values(), Matches):
        info = game.info
        yield Case(info.slug, min(info.sizes), teams=False)
        yield Case(info.slug, max(info.sizes), teams=info.teams != "never")


@pytest.fixture(params=list(cases()), ids=str)
def rules(request, seventh_game):  # noqa: F811
    return table(request.param)


@cache
def table(case):
    players = CAST[: case.size]
    offered = GAMES[case.game].info.options
    options = {option.key: option.offered for option in offered if option.offered is not None}
    if any(option.key == "rounds" for option in offered):
        options["rounds"] = ROUNDS
    if case.teams:
        options["teams"] = {"Red": players[::2], "Blue": players[1::2]}
    return open_table(case.game, players, options)


@cache
def game(rules, player=careless):
    return play_out(rules, SEED, player)


def spread(items, count):
    """About that many, from the first to the last."""
    return [*items[: -1 : max(1, len(items) // count)], items[-1]]


def stored(value):
    return json.loads(json.dumps(value))


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return [reversed_keys(item) for item in value] if isinstance(value, list) else value


def sorted_keys(value):
    return json.loads(json.dumps(value, sort_keys=True))


def test_the_game_describes_itself_consistently(rules):
    info = rules.info
    assert GAMES[info.slug] is type(rules)
    assert info.usual_size in info.sizes
    assert (rules.table.graph is not None) == info.on_network
    assert sorted(rules.seating(rules.table.players, rules.table.options, Chance(SEED))) == sorted(
        rules.table.players
    )


def test_every_listed_order_is_accepted_as_it_stands(rules):
    tried = 0
    for turn in spread(game(rules), 5):
        for actor in rules.to_play(turn.before):
            legal = rules.legal(turn.before, actor)
            assert len(set(legal)) == len(legal)
            for order in legal:
                step = rules.resolve(turn.before, turn.orders | {actor: order}, Chance(SEED))
                (ruling,) = (ruling for ruling in step.rulings if ruling.actor == actor)
                assert (ruling.ruling, ruling.played) == ("accepted", rules.read(turn.before, actor, order))
                tried += 1
    assert tried or rules.info.free_text


@pytest.mark.parametrize("player", [careless, missing])
def test_there_is_always_a_legal_order_and_it_is_what_gets_played(rules, player):
    for turn in game(rules, player):
        assert [ruling.actor for ruling in turn.step.rulings] == list(rules.to_play(turn.before))
        for ruling in turn.step.rulings:
            assert rules.read(turn.before, ruling.actor, ruling.played) == ruling.played


def test_rulings_tell_apart_good_bad_and_missing_orders(rules):
    for turn in game(rules):
        for ruling in turn.step.rulings:
            assert ruling.ordered == turn.orders[ruling.actor]
            nonsense = "accepted" if rules.info.free_text else "amended"
            assert ruling.ruling == {None: "nmr", "Nonsense": nonsense}.get(ruling.ordered, "accepted")
            assert ruling.reason or ruling.ruling != "amended"
            assert ruling.fines >= 0


def test_nmrs_alone_end_the_game(rules):
    turns = game(rules, missing)
    end = turns[-1].step.state
    assert all(rules.outcome(turn.before) is None for turn in turns)
    assert set(rules.outcome(end).winners) <= set(rules.table.players)
    assert not rules.to_play(end)


def test_players_write_every_order_and_rounds_never_go_back(rules):
    states = [turn.before for turn in game(rules)]
    rounds = [rules.round(state) for state in states]
    assert rounds[0] == 1
    assert rounds == sorted(rounds)
    for state in states:
        writers = list(rules.to_play(state).values())
        assert set(writers) <= set(rules.table.players)
        assert rules.info.simultaneous or len(writers) == 1


def test_an_excused_nmr_makes_the_same_play_without_its_fine(rules):
    for turn in spread(game(rules, missing), 5):
        step = rules.resolve(turn.before, turn.orders, Chance(SEED), excused=set(turn.orders))
        for excused, fined in zip(step.rulings, turn.step.rulings, strict=True):
            assert excused.played == fined.played
            assert excused.fines < fined.fines or excused.fines == fined.fines == 0


def test_the_record_replays_to_the_published_result(rules):
    record = decode(encode(exported(rules, SEED, game(rules))), strict=True)
    assert verify(record) is None
    assert rules.outcome(game(rules)[-1].step.state).reason in game_report(record)


@pytest.mark.parametrize("reorder", [reversed_keys, sorted_keys])
def test_a_printed_position_continues_the_same_game_whatever_its_key_order(rules, reorder):
    for turn in game(rules):
        position = stored(rules.position(turn.before))
        state = rules.set_up(reorder(position), Chance("no draw may be needed")).state
        assert rules.position(state) == position
        assert rules.standings(state) == rules.standings(turn.before)
        step = rules.resolve(state, reorder(turn.orders), Chance(SEED))
        assert (step.rulings, step.events) == (turn.step.rulings, turn.step.events)
        assert rules.position(step.state) == rules.position(turn.step.state)


def test_a_printed_final_position_has_the_same_outcome(rules):
    end = game(rules)[-1].step.state
    assert rules.outcome(rules.restore(reversed_keys(stored(rules.position(end))))) == rules.outcome(end)


def test_stored_events_read_back_and_describe_themselves(rules):
    events = tuple(event for turn in game(rules) for event in turn.step.events)
    assert read_events(type(rules), reversed_keys(stored(msgspec.to_builtins(events)))) == events
    assert all(event.describe() for event in events)


def test_standings_have_a_full_row_for_every_player(rules):
    for turn in spread(game(rules), 5):
        standings = rules.standings(turn.step.state)
        assert {row.player for row in standings.rows} >= set(rules.table.players)
        assert {len(row.cells) for row in standings.rows} == {len(standings.columns)}


def test_a_computer_players_order_is_accepted(rules):
    for turn in spread(game(rules), 2):
        actor = next(iter(turn.orders))
        order = choose(rules, turn.before, actor, Chance("the computer's own"))
        assert rules.resolve(turn.before, {actor: order}, Chance(SEED)).rulings[0].ruling == "accepted"


def test_any_text_is_read_or_refused_and_the_deadline_agrees(rules):
    turn = game(rules)[len(game(rules)) // 2]
    actor = next(iter(turn.orders))
    words = " ".join(ruling.played for turn in game(rules) for ruling in turn.step.rulings).split()
    jumbles = st.lists(st.sampled_from(words), max_size=6).map(" ".join)

    @settings(max_examples=30, deadline=None, derandomize=True, database=None)
    @given(jumbles | st.text() | st.just("[" * (ORDER_LIMIT + 1)))
    def check(text):
        (ruling, *_) = rules.resolve(turn.before, {actor: text}, Chance(SEED)).rulings
        try:
            order = rules.read(turn.before, actor, text)
        except OrderError as error:
            assert error.rule
            assert ruling.ruling == "amended"
        else:
            assert (ruling.ruling, ruling.played) == ("accepted", order)

    check()


def spoilt(value):
    """Copies of a JSON value, each with one part replaced by something of the wrong kind."""
    yield from (None, -1, "?", [[]], {"?": 1})
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: part} for part in spoilt(value[key]))
    elif isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in spoilt(value[0]))


def test_a_spoilt_position_is_refused_or_can_be_played_on(rules):
    position = stored(rules.position(game(rules)[len(game(rules)) // 2].before))
    refused = 0
    for setup in spread([setup for setup in spoilt(position) if isinstance(setup, dict)], 150):
        try:
            state = rules.set_up(setup, Chance(SEED)).state
        except SetupError:
            refused += 1
        else:
            assert rules.outcome(state) or rules.resolve(state, {}, Chance(SEED)).rulings
    assert refused
