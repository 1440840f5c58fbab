"""How each family of games is shown. The host finds a board by the family's name, and knows no game.

A board is a package here with up to two modules: `public` gives the context for a game's public pages,
and `orders` its order form. A game that lacks one, or lacks a template, gets that of `default`.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

from games.engine.info import Info

Part = Literal["public", "orders"]


def find(info: Info, part: Part) -> ModuleType:
    return _module(info.family, part)


def templates(info: Info, name: str) -> list[str]:
    """The candidates for a game's template, most particular first."""
    return [f"games/{folder}/{name}" for folder in (info.slug, info.family, "default")]


@cache
def _module(family: str, part: Part) -> ModuleType:
    package = f"games.catalogue.{family}.board"
    has_its_own = find_spec(f"games.catalogue.{family}") and find_spec(f"{package}.{part}")
    return import_module(f"{package}.{part}" if has_its_own else f"{__name__}.default.{part}")
