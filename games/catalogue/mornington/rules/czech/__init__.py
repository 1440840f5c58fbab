"""The Czech Variant (4.2)."""

from games.catalogue.mornington.rules.czech.captures import PROMOTING, TAKING
from games.catalogue.mornington.rules.czech.pieces import kind, pieces_of
from games.catalogue.mornington.rules.czech.rules import Czech
from games.catalogue.mornington.rules.czech.threats import Check

__all__ = ["PROMOTING", "TAKING", "Check", "Czech", "kind", "pieces_of"]
