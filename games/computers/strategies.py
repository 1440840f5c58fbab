"""Choosing an order for a computer player."""

from typing import Any

from games.engine.chance import Chance
from games.engine.protocol import Rules
from games.engine.registry import GAMES


def choose(rules: Rules[Any], state: Any, actor: str, chance: Chance) -> str:
    """A legal order for an actor who is to play. `chance` must never hold the game's own seed."""
    declaration = GAMES.declarations.get(rules.info.slug)
    return ((declaration and declaration.computer) or at_random)(rules, state, actor, chance)


def at_random(rules: Rules[Any], state: Any, actor: str, chance: Chance) -> str:
    """An order drawn evenly from those listed as legal."""
    if orders := rules.legal(state, actor):
        return chance.choice(f"random/{rules.round(state)}/{actor}", sorted(orders))
    # Only paid orders are left, and those are not listed: an NMR's draw finds one.
    step = rules.resolve(state, {actor: None}, chance)
    return next(ruling.played for ruling in step.rulings if ruling.actor == actor)
