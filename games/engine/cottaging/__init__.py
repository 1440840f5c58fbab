"""Postal Cottaging, by David Oya (1997). Rule numbers are his."""

from games.engine.cottaging.hand import Hand
from games.engine.cottaging.plays import EXTRAS, OPTIONS, PAYOFFS, PLAYS, Play, score
from games.engine.cottaging.rules import Cottaging
from games.engine.cottaging.state import State

__all__ = ["EXTRAS", "OPTIONS", "PAYOFFS", "PLAYS", "Cottaging", "Hand", "Play", "State", "score"]
