"""The Czech Variant (4.2)."""

from games.engine.mornington.czech.captures import PROMOTING, TAKING
from games.engine.mornington.czech.pieces import kind, pieces_of
from games.engine.mornington.czech.rules import Czech
from games.engine.mornington.czech.threats import Check

__all__ = ["PROMOTING", "TAKING", "Check", "Czech", "kind", "pieces_of"]
