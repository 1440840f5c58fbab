"""Computer players. They are pure, like the engine, and see only the public position."""

from games.computers.strategies import at_random, choose

__all__ = ["at_random", "choose"]
