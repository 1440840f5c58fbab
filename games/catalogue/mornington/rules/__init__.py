"""The Mornington games: a base game by the house, and the four games of Mornington Nomic's Section 4.

Numbered rules are Section 4's. `game.Game` has the API, and `base.BaseRules` what a variant may override.
"""

from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.move import Move
from games.catalogue.mornington.rules.refereeing.choices import Choice, Offer
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import FARKLE, PASS, Act, Action, Order
from games.catalogue.mornington.rules.variants.anti_mc import AntiMC
from games.catalogue.mornington.rules.variants.czech.rules import Czech
from games.catalogue.mornington.rules.variants.flag.rules import CaptureTheFlag
from games.catalogue.mornington.rules.variants.ostrich.rules import HuntTheOstrich
from games.catalogue.mornington.rules.variants.plain import Mornington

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
