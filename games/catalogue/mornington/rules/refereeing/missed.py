"""The fine for a missed or illegal turn, and what is played instead."""

from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.events import Fined
from games.catalogue.mornington.rules.move import Move
from games.catalogue.mornington.rules.refereeing.choices import distinct
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import PASS, Order, Turn
from games.engine.chance import Chance


def fine(game: BaseRules, turn: Turn, missed: bool) -> int:
    """Take the fine and return what was paid. There is none if it would leave no legal order."""
    payer, fined = game.writer(turn.state), turn.fork()
    paid = min(game.house.fine, turn.state.player(payer).tokens.bronze)
    fined.lose(Tokens(bronze=paid), payer)
    # Only under a house rule can the last way out of check cost metal.
    if not game.house.fine or not (game.allows(fined.state, PASS) or any(game.each_move(fined.state))):
        return 0
    turn.state = fined.state
    turn.tell(Fined(payer, turn.me.name, paid, missed))
    return paid


def substitute(game: BaseRules, state: State, chance: Chance) -> Order:
    if game.passes_when_missed(state) and game.allows(state, PASS):
        return PASS
    moves = [move for move in game.each_move(state, paid=False) if not move.price]
    if not moves:
        if game.allows(state, PASS):
            return PASS
        moves = _cheapest(list(game.each_move(state)))
    moves = distinct(moves)
    moves = [move for move in moves if move.station != game.graph.goal] or moves
    moves.sort(key=lambda move: (move.piece, move.station, move.line))
    return chance.choice(f"round {state.round}/{state.me.name}/nmr", moves).order


def _cheapest(moves: list[Move]) -> list[Move]:
    least = min(move.price.total for move in moves)
    return [move for move in moves if move.price.total == least]
