"""What a game's package tells the site, through an entry point in the group `nomicweb.games`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.engine.chance import Chance
from games.engine.protocol import Position, Rules
from games.engine.record import Record

Computer = Callable[[Rules[Any], Any, str, Chance], str]
"""From the rules, the state, the actor and the computer's own chance, to a legal order."""
Reason = Callable[[Rules[Any], Any, str, str], str]
"""From the rules, the state, the actor and a legal order in standard notation, to why the order is good."""


class Moment(NamedTuple):
    """A turn that mattered. The heaviest few are a game's turning points."""

    turn: int
    weight: float
    sentence: str


class TutorialTurn(NamedTuple):
    orders: Mapping[str, str]
    """Each actor's order, in standard notation."""
    words: str = ""
    """What the learner is told beforehand, if one of the orders is theirs to write."""


@dataclass(frozen=True)
class Tutorial:
    """A guided first game, on the default network. Its setup must leave nothing that matters to chance."""

    players: tuple[str, ...]
    """The learner is the first."""
    setup: Position
    turns: tuple[TutorialTurn, ...]
    last_words: str
    options: Mapping[str, Any] = field(default_factory=dict)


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
    easy: Computer | None = None
    """Without one, the easy player is `computer` in half of its turns, and otherwise chooses at random."""
    strong: Computer | None = None
    """Without one, the strong player is `computer`."""
    reason: Reason | None = None
    moments: Callable[[Rules[Any], Sequence[Any]], Iterable[Moment]] | None = None
    """Given the states after turns 0 to n of a finished game."""
    tutorial: Tutorial | None = None
    spreadsheet: Callable[[str], tuple[Record, list[str]]] | None = None
    """Reads a GM's table of a game so far, into a record and notes on what it left out. Raises Faults."""
