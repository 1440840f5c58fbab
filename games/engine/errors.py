"""Why the engine refuses an order or a game."""

from collections.abc import Sequence
from typing import ClassVar


class OrderError(Exception):
    """An order that cannot be played as written. The message says what would work."""

    kind: ClassVar[str]

    def __init__(self, message: str, rule: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        """The rule at stake, as a reader would look it up: "rule 7", "rule 4.2.3", "Riding"."""
        self.suggestions = tuple(suggestions)

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})"


class Unreadable(OrderError):
    """The text is no order."""

    kind = "unreadable"


class Ambiguous(OrderError):
    """The text could be more than one order; `suggestions` holds the candidates."""

    kind = "ambiguous"


class Illegal(OrderError):
    """The order is understood, and the rules forbid it."""

    kind = "illegal"


class SetupError(Exception):
    """Players, options, a position or an adjustment that no game could have."""


class NotInstalled(Exception):
    """A stored game whose package has gone."""

    def __init__(self, slug: str) -> None:
        super().__init__(f"The rules of “{slug}” are not installed, so the game is set aside until they are.")


class Faults(SetupError):
    """All that is wrong with a game that is being imported, each in a sentence that names its place."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = list(faults)
