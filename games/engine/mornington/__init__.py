"""The Mornington games: a base game by the house, and the four games of Mornington Nomic's Section 4.

Numbered rules are Section 4's. `game.Game` has the API, and `base.BaseRules` what a variant may override.
"""

from games.engine.mornington.actions import Action
from games.engine.mornington.anti_mc import AntiMC
from games.engine.mornington.choices import Choice, Offer
from games.engine.mornington.czech import Czech
from games.engine.mornington.flag import CaptureTheFlag
from games.engine.mornington.game import Game
from games.engine.mornington.orders import FARKLE, PASS, Act, Move, Order
from games.engine.mornington.ostrich import HuntTheOstrich
from games.engine.mornington.plain import Mornington
from games.engine.mornington.state import Player, State
from games.engine.mornington.tokens import Tokens

__all__ = [
    "FARKLE",
    "PASS",
    "Act",
    "Action",
    "AntiMC",
    "CaptureTheFlag",
    "Choice",
    "Czech",
    "Game",
    "HuntTheOstrich",
    "Mornington",
    "Move",
    "Offer",
    "Order",
    "Player",
    "State",
    "Tokens",
]
