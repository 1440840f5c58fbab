"""Postal Cottaging, by David Oya (1997). Rule numbers are his."""

from games.catalogue.cottaging.rules.hand import Hand
from games.catalogue.cottaging.rules.house import House, score
from games.catalogue.cottaging.rules.plays import EXTRAS, OPTIONS, PAYOFFS, PLAYS, Play
from games.catalogue.cottaging.rules.rules import Cottaging
from games.catalogue.cottaging.rules.state import State

__all__ = ["EXTRAS", "OPTIONS", "PAYOFFS", "PLAYS", "Cottaging", "Hand", "House", "Play", "State", "score"]
