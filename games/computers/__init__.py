"""Computer players. They are pure, like the engine, and see only the public position."""

from games.computers.commentary import explain, turning_points
from games.computers.strategies import STRENGTHS, at_random, choose

__all__ = ["STRENGTHS", "at_random", "choose", "explain", "turning_points"]
