"""Choosing an order for a computer player."""

from typing import Any

from games.engine.chance import Chance
from games.engine.declaration import Declaration
from games.engine.english import listed, quoted
from games.engine.protocol import Rules
from games.engine.registry import GAMES
from games.engine.whole_rounds import WholeRounds, headed

STRENGTHS = ("easy", "middle", "strong")


def choose(rules: Rules[Any], state: Any, actor: str, chance: Chance, strength: str = "middle") -> str:
    """A legal order for an actor who is to play. `chance` must never hold the game's own seed."""
    if strength not in STRENGTHS:
        raise ValueError(f"The strengths are {listed(STRENGTHS)}, not {quoted(strength)}.")
    if isinstance(rules, WholeRounds):
        return _choose_list(rules, state, actor, chance, strength)
    declared = GAMES.declarations.get(rules.info.slug) or Declaration(type(rules))
    middle = declared.computer or at_random
    if strength == "easy":
        careless = chance.below(f"easy/{rules.round(state)}/{actor}", 2)
        return (declared.easy or (at_random if careless else middle))(rules, state, actor, chance)
    return ((strength == "strong" and declared.strong) or middle)(rules, state, actor, chance)


def _choose_list(rules: WholeRounds[Any], state: Any, player: str, chance: Chance, strength: str) -> str:
    """Its choice as things stand, with a weaker player's to fall back on."""
    game = rules.in_turn
    orders = (
        headed(actor, player, choose(game, game.as_if_to_play(state, actor), actor, chance, each))
        for actor in rules.actors_of(state, player)
        for each in dict.fromkeys([strength, STRENGTHS[0]])
    )
    return "; ".join(dict.fromkeys(orders))


def at_random(rules: Rules[Any], state: Any, actor: str, chance: Chance) -> str:
    """An order drawn evenly from those listed as legal."""
    if orders := rules.legal(state, actor):
        return chance.choice(f"random/{rules.round(state)}/{actor}", sorted(orders))
    # Only paid orders are left, and those are not listed: an NMR's draw finds one.
    step = rules.resolve(state, {actor: None}, chance)
    return next(ruling.played for ruling in step.rulings if ruling.actor == actor)
