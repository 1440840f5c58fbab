"""Which strategy plays which game."""

from collections.abc import Callable
from typing import Any

from games.catalogue.cottaging import computer as cottaging
from games.catalogue.mornington import computer as mornington
from games.engine.chance import Chance
from games.engine.protocol import Rules

Strategy = Callable[[Rules[Any], Any, str, Chance], str]
"""From the rules, the state, the actor and the computer's own chance, to a legal order."""

STRATEGIES: dict[str, Strategy] = {
    "cottaging": cottaging.choose,
    **mornington.STRATEGIES,
}
"""By the game's slug. A game that is not here is played at random."""


def choose(rules: Rules[Any], state: Any, actor: str, chance: Chance) -> str:
    """A legal order for an actor who is to play. `chance` must never hold the game's own seed."""
    return STRATEGIES.get(rules.info.slug, at_random)(rules, state, actor, chance)


def at_random(rules: Rules[Any], state: Any, actor: str, chance: Chance) -> str:
    """An order drawn evenly from those listed as legal."""
    if orders := rules.legal(state, actor):
        return chance.choice(f"random/{rules.round(state)}/{actor}", sorted(orders))
    # Only paid orders are left, and those are not listed: an NMR's draw finds one.
    step = rules.resolve(state, {actor: None}, chance)
    return next(ruling.played for ruling in step.rulings if ruling.actor == actor)
