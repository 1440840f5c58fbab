"""A game whose rules are the GM's own. The engine takes the entries and keeps the score."""

from games.catalogue.hand_run.rules.rules import HandRun

__all__ = ["HandRun"]
