"""The easy player: it knows what it is after, but wanders, and Blocks, shunts or eats only if forced to."""

from games.catalogue.mornington.computer.search import Ranker
from games.catalogue.mornington.rules import Act, Game, Order, State
from games.catalogue.mornington.rules.actions import EATING
from games.engine.chance import Chance

CAREFUL_PERCENT = 35


def choose(game: Game, state: State, chance: Chance, ranker: Ranker) -> Order:
    label = f"easy/{state.round}/{state.me.name}"
    ranked = [candidate.order for candidate in ranker(game, state, chance).ranked()]
    gentle = [order for order in ranked if not any(map(_is_sharp, order.acts))]
    aimless = chance.shuffled(label, [move.order for move in game.moves(state, paid=False)])
    careful = chance.below(f"{label}/careful", 100) < CAREFUL_PERCENT
    orders = gentle + aimless if careful else aimless + gentle
    return next((order for order in orders if _survives(game, state, order)), ranked[0])


def _is_sharp(act: Act) -> bool:
    return act.action.aggressive or act.action is EATING


def _survives(game: Game, state: State, order: Order) -> bool:
    return not game.apply(state, order).state.players[state.mover].out
