"""Postal Cottaging, by David Oya (1997). Rule numbers are his."""

from games.catalogue.cottaging.rules.hand import Hand
from games.catalogue.cottaging.rules.plays import EXTRAS, OPTIONS, PAYOFFS, PLAYS, Play, score
from games.catalogue.cottaging.rules.rules import Cottaging
from games.catalogue.cottaging.rules.state import State

__all__ = ["EXTRAS", "OPTIONS", "PAYOFFS", "PLAYS", "Cottaging", "Hand", "Play", "State", "score"]
