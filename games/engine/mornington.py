"""The base class of a Mornington variant, at the address that it had in 1.0.0."""

from games.catalogue.mornington.rules import Game

__all__ = ["Game"]
