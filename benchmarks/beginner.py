"""The easy player against a stand-in for an attentive beginner: `python -m benchmarks.beginner GAMES SEED`.

The beginner sees only its own free Moves. It takes a win that is there, and otherwise ends as few hops as it
can from what it wants. It never Blocks, shunts, eats or pays for speed, and plans nothing.
"""

import argparse
import math
from collections import Counter
from contextlib import suppress

from games.catalogue.mornington.computer.czech import WORTH
from games.catalogue.mornington.rules.actions import OPENING
from games.catalogue.mornington.rules.variants.czech.pieces import kind
from games.catalogue.mornington.rules.variants.flag.flags import COLLECTING_FLAG, DROPPING_FLAG
from games.catalogue.mornington.rules.variants.ostrich.hunt import GIVING_STICK, OSTRICH, POUNCING, holder
from games.computers import at_random, choose
from games.engine.chance import Chance
from games.engine.errors import Illegal
from games.engine.registry import GAMES, open_table

PLAYERS = ("Ann", "Bob")


def nearest(game, player, stations):
    return min((game.graph.hops(station, player.station) for station in stations if station), default=0)


def race(game, state, me, rival):
    price = game.list_price(OPENING).bronze
    if state.mc_open or me.tokens.bronze >= price:
        return 100 - nearest(game, me, [game.graph.goal])
    return me.tokens.bronze - 0.2 * nearest(game, me, game.graph.gold_termini - set(me.termini))


def survival(game, state, me, rival):
    return me.tokens.total - nearest(game, me, [game.graph.goal])


def flags(game, state, me, rival):
    if rival.team in game.carried(me):
        return 100 - nearest(game, me, [me.home])
    return -nearest(game, me, [state.flags.get(rival.team, rival.station)])


def hunt(game, state, me, rival):
    if me.name == OSTRICH:
        return nearest(game, me, [rival.station])
    return -100 * (holder(state) is me) - nearest(game, me, [state.player(OSTRICH).station])


def chess(game, state, me, rival):
    """Material, less its best piece within the enemy's reach, and a liking for checks and for room."""
    ours, theirs = game.controlled(state, me.name), game.controlled(state, rival.name)
    hanging = max((WORTH[kind(piece)] for piece, at in me.pieces.items() if at in theirs), default=0)
    material = sum(WORTH[kind(piece)] for piece in me.pieces) - sum(WORTH[kind(p)] for p in rival.pieces)
    return material - hanging + 0.5 * (rival.station in ours) + 0.005 * len(ours)


WANTS = {"mornington": race, "anti-mc": survival, "flag": flags, "ostrich": hunt, "czech": chess}


def orders(game, state, rival):
    """Each free Move, alone and with each action that the game's aim calls for."""
    acts = {
        "flag": [COLLECTING_FLAG(rival.team), DROPPING_FLAG(rival.team, state.me.home)],
        "ostrich": [POUNCING(), GIVING_STICK(rival.name)],
    }.get(game.info.slug, [])
    for move in game.moves(state, paid=False):
        yield move.order
        yield from (move.order.then(act) for act in acts if state.me.station)
    with suppress(Illegal):
        yield from (move.order for move in game.moves(state, [OPENING()], paid=False, to=game.graph.goal))


def beginner(game, state, actor, chance):
    rival = next(name for name in PLAYERS if name != game.writer(state))
    values = {}
    for order in chance.shuffled("beginner", list(orders(game, state, state.player(rival)))):
        with suppress(Illegal):
            after = game.apply(state, order).state
            me = after.player(actor)
            if after.outcome and after.outcome.winners:
                values[order] = -math.inf if rival in after.outcome.winners else math.inf
            else:
                values[order] = WANTS[game.info.slug](game, after, me, after.player(rival))
    return str(max(values, key=values.get)) if values else at_random(game, state, actor, chance)


def play(slug, number, seed):
    """Whether the beginner "won", "lost" or "drew". It takes each seat in turn."""
    options = {each.key: each.offered for each in GAMES[slug].info.options if each.offered is not None}
    game, chance, name = open_table(slug, PLAYERS, options), Chance(f"{seed}/{number}"), PLAYERS[number % 2]
    state = game.set_up({}, chance).state
    while not state.outcome:
        actor = state.me.name
        own = Chance(f"{seed}/{number}/{state.round}/{actor}")
        ours = game.writer(state) == name
        order = beginner(game, state, actor, own) if ours else choose(game, state, actor, own, "easy")
        state = game.apply(state, game.parse(state, order), chance).state
    return "won" if name in state.outcome.winners else "lost" if state.outcome.winners else "drew"


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.beginner", description="See docs/computers.md."
    )
    parser.add_argument("games", type=int)
    parser.add_argument("seed")
    parser.add_argument("--only", choices=WANTS, action="append", help="play this game; may be repeated")
    args = parser.parse_args()
    for slug in args.only or WANTS:
        results = Counter(play(slug, number, args.seed) for number in range(args.games))
        print(f"{slug}: the beginner won {results['won']}, lost {results['lost']} and drew {results['drew']}")


if __name__ == "__main__":
    main()
