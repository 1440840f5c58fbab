"""The Mornington games: a base game by the house, and the four games of Mornington Nomic's Section 4.

Numbered rules are Section 4's. `game.Game` has the API, and `base.BaseRules` what a variant may override.
"""

from games.catalogue.mornington.rules.actions import Action
from games.catalogue.mornington.rules.anti_mc import AntiMC
from games.catalogue.mornington.rules.choices import Choice, Offer
from games.catalogue.mornington.rules.czech import Czech
from games.catalogue.mornington.rules.flag import CaptureTheFlag
from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.orders import FARKLE, PASS, Act, Move, Order
from games.catalogue.mornington.rules.ostrich import HuntTheOstrich
from games.catalogue.mornington.rules.plain import Mornington
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import Tokens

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
