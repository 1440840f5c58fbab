"""Time the Mornington engine on London 1999: python benchmarks/engine.py

Times are CPU times. "Cold" is a process's first sight of a station, before its rides are cached; "warm" is
any later one. Each position's figure is the median of three calls. The run fails if a target is missed.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

from games.engine.chance import Chance
from games.engine.errors import OrderError
from games.engine.mornington import Game, State, reach
from games.engine.protocol import ORDER_LIMIT
from games.engine.registry import open_table

CHANCE = Chance("benchmark")
PLAYERS = ("Ann", "Bob", "Cy", "Di")
SLUGS = ("mornington", "anti-mc", "czech", "flag", "ostrich")
Call = Callable[[], object]


class Figure(NamedTuple):
    name: str
    calls: list[Call]
    target_ms: float | None = None
    cold: bool = False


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


def figures() -> list[Figure]:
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
    return [
        Figure("legal Moves at LV 10, warm", listings, 20),
        Figure("legal Moves at LV 10, cold", listings, 20, cold=True),
        Figure("resolve an order, warm", ordered, 5),
        Figure("resolve an order, cold", ordered, cold=True),
        Figure("resolve an NMR, warm", [partial(g.resolve, state, {}, CHANCE) for g, state, _ in turns], 5),
        Figure(
            "legal Czech orders, four players",
            [partial(czech.legal, state, state.me.name) for state, _ in random_game(czech, 200)],
            50,
            cold=True,
        ),
        Figure("apply a parsed order", [partial(g.apply, s, g.parse(s, text)) for g, s, text in turns]),
        Figure("refuse 1,000 characters of junk", [partial(refuse, game, fast[0], text) for text in junk]),
    ]


def milliseconds(call: Call, cold: bool) -> float:
    if cold:
        reach.forget()
    began = time.process_time()
    call()
    return (time.process_time() - began) * 1000


def main() -> int:
    missed = False
    for name, calls, target, cold in figures():
        times = [statistics.median(milliseconds(call, cold) for _ in range(3)) for call in calls]
        verdict = "" if target is None else f" ({'under' if max(times) < target else 'MISSED'} {target} ms)"
        print(f"{name}: median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms{verdict}")
        missed |= target is not None and max(times) >= target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
