"""What a board is given to draw one player's order form."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from games.core.private import PrivateOrder
from games.core.published import PublicGame, Report
from games.engine.errors import OrderError
from games.engine.protocol import Rules
from games.models import TurnRef


@dataclass(frozen=True)
class FiledOrder:
    """An order on file, as the engine reads it now."""

    order: PrivateOrder
    reading: str
    """In standard notation, or as written if there is an `error`."""
    error: OrderError | None


@dataclass(frozen=True, kw_only=True)
class OrderFormContext:
    game: PublicGame
    rules: Rules[Any]
    state: Any
    player: str
    """The reader's pseudonym. In a sandbox it is whoever is to play."""
    actor: str | None
    """Whose order they write: their own, a seatless actor's, or None while they wait and after the end."""
    ref: TurnRef | None
    """The turn that the form is for, which may be a later one than the open turn. None after the end."""
    plan: dict[int, FiledOrder]
    """Their orders on file, for the open turn and later ones."""
    recent: list[Report]
    """Their last turn and those since, oldest first."""
    draft: QueryDict
    """The query string, or all that was posted if it was refused. It may hold anything."""

    @property
    def on_file(self) -> FiledOrder | None:
        return self.plan.get(self.ref.number) if self.ref else None

    @property
    def text(self) -> str:
        """What the form starts with: a hint or refused order, or else the order on file."""
        on_file = None if self.game.info.whole_rounds else self.on_file  # A list has rows of its own.
        return self.draft.get("order") or (on_file.order.text if on_file else "")

    @cached_property
    def url(self) -> str:
        return reverse("games:orders", args=[self.game.id])

    @property
    def part_url(self) -> str:
        return reverse("games:order_part", args=[self.game.id])
