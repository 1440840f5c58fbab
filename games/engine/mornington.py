"""What a Mornington variant subclasses, at the address that it had in 1.0.0."""

from games.catalogue.mornington.rules import Action, Game

__all__ = ["Action", "Game"]
