"""The Mornington engine on London 1999.

"Cold" is a process's first sight of a station, before its rides are cached; "warm" is any later one.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from benchmarks.figures import time_calls
from games.catalogue.mornington.rules import Game, State, reach
from games.engine.chance import Chance
from games.engine.errors import OrderError
from games.engine.protocol import ORDER_LIMIT
from games.engine.registry import open_table

CHANCE = Chance("benchmark")
PLAYERS = ("Ann", "Bob", "Cy", "Di")
SLUGS = ("mornington", "anti-mc", "czech", "flag", "ostrich")
Call = Callable[[], object]


def table(slug: str) -> Game:
    return cast(Game, open_table(slug, PLAYERS, {}))


def random_game(game: Game, turns: int) -> Iterator[tuple[State, str]]:
    """Each position of a game of NMRs, with the order that was drawn for it."""
    state = game.set_up({}, CHANCE).state
    while turns and not state.outcome:
        step = game.resolve(state, {}, CHANCE)
        yield state, step.rulings[0].played
        state, turns = step.state, turns - 1


def refuse(game: Game, state: State, text: str) -> None:
    try:
        game.read(state, state.me.name, text[:ORDER_LIMIT])
    except OrderError:
        return
    raise AssertionError(f"{text!r} was accepted")


def measure(rig):
    game, czech = table("mornington"), table("czech")
    fast = [
        game.set_up({"players": {"Ann": {"station": station, "lv": 10}}}, CHANCE).state
        for station in game.graph.stations
    ]
    listings: list[Call] = [partial(game.legal, state, "Ann") for state in fast]
    turns = [(rules, *turn) for rules in map(table, SLUGS) for turn in random_game(rules, 120)]
    ordered: list[Call] = [
        partial(g.resolve, state, {state.me.name: text}, CHANCE) for g, state, text in turns
    ]
    junk = (
        "[" + "a to " * 199 + "]",
        "Oval via " + "Bank, " * 110,
        "[" + "!" * 998 + "]",
        "( " * 500,
        "x" * 1000,
    )
    missed = [partial(g.resolve, state, {}, CHANCE) for g, state, _ in turns]
    czech_listings = [partial(czech.legal, state, state.me.name) for state, _ in random_game(czech, 200)]
    yield time_calls("Legal Moves at LV 10, warm", listings, 20)
    yield time_calls("Legal Moves at LV 10, cold", listings, 20, before=reach.forget)
    yield time_calls("Resolve an order, warm", ordered, 5)
    yield time_calls("Resolve an order, cold", ordered, before=reach.forget)
    yield time_calls("Resolve an NMR, warm", missed, 5)
    yield time_calls("Legal Czech orders, four players, cold", czech_listings, 50, before=reach.forget)
    yield time_calls("Apply a parsed order", [partial(g.apply, s, g.parse(s, text)) for g, s, text in turns])
    yield time_calls(
        "Refuse 1,000 characters of junk", [partial(refuse, game, fast[0], text) for text in junk]
    )
