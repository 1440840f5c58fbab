"""Whole games for the engine's tests, played without the host."""

from typing import NamedTuple

import msgspec

from games.computers import at_random
from games.engine.chance import Chance, commitment
from games.engine.record import FORMAT, Published, Record
from games.engine.replay import replay

CAST = (
    "Ann",
    "Bob",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Kit",
    "Len",
    "Mo",
    "Nan",
    "Oz",
    "Pip",
)


class Turn(NamedTuple):
    before: object
    orders: dict
    step: object


def missing(rules, state, actor, chance):
    return None


def careless(rules, state, actor, chance):
    """Mostly legal orders, with some NMRs and some nonsense."""
    slip = chance.below("slip", 8)
    return (None, "Nonsense")[slip] if slip < 2 else at_random(rules, state, actor, chance)


def play_out(rules, seed, player=careless):
    """Every turn of a game, stopping only if it outlasts the most turns that it claims."""
    chance = Chance(seed)
    state = rules.set_up({}, chance).state
    turns = []
    for number in range(rules.in_turn.most_turns(len(rules.table.players), rules.table.options)):
        if not (actors := rules.to_play(state)):
            break
        orders = {actor: player(rules, state, actor, Chance(f"{seed}/{number}/{actor}")) for actor in actors}
        turns.append(Turn(state, orders, rules.resolve(state, orders, chance)))
        state = turns[-1].step.state
    return turns


def exported(rules, seed, turns):
    """The record that a host would offer for a finished game."""
    state = turns[-1].step.state
    return Record(
        format=FORMAT,
        game=rules.info.slug,
        rules=rules.table.version,
        seed=seed,
        seed_hash=commitment(seed),
        players=rules.table.players,
        options=dict(rules.table.options),
        turns=tuple(turn.orders for turn in turns),
        published=Published(
            rulings=tuple(turn.step.rulings for turn in turns),
            position=rules.position(state),
            winners=rules.outcome(state).winners,
        ),
    )


def written(**keys):
    """A six-player Cottaging record as someone would write it."""
    return {"format": 1, "game": "cottaging", "seed": "any text", "players": list(CAST[:6])} | keys


def replayed(**keys):
    return replay(msgspec.convert(written(**keys), Record))
