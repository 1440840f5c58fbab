"""Computer players. They are pure, like the engine, and see only the public position."""

from games.computers.strategies import STRATEGIES, Strategy, at_random, choose

__all__ = ["STRATEGIES", "Strategy", "at_random", "choose"]
