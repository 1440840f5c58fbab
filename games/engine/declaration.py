"""What a game's package tells the site, through an entry point in the group `nomicweb.games`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.engine.chance import Chance
from games.engine.protocol import Rules

Computer = Callable[[Rules[Any], Any, str, Chance], str]
"""From the rules, the state, the actor and the computer's own chance, to a legal order."""


@dataclass(frozen=True)
class Declaration:
    rules: type[Rules[Any]]
    computer: Computer | None = None
    """Without one, computer players choose at random."""
    board: str = ""
    """The dotted path of a `Board` subclass: a path, so that declaring a game does not import Django.

    Without one the game has its family's board, or else the plain one.
    """
    rank: int = 100
    """Lists of games are in this order, and then by title."""
