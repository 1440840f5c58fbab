"""What one line of a batch would do."""

from dataclasses import dataclass
from typing import Literal

from games.correspondence.steps import PressDraft
from games.models import Seat


@dataclass(frozen=True, kw_only=True)
class Line:
    number: int
    written: str
    verdict: Literal["read", "illegal", "fault", "skipped"]
    """An illegal order can be filed by insisting. A fault must be mended first."""
    note: str = ""
    seat: Seat | None = None
    order: str = ""
    reading: str = ""
    later_turn: int | None = None
    press: PressDraft | None = None

    @property
    def slot(self) -> tuple[Seat | None, int | None, PressDraft | None]:
        """Two lines for the same one must agree."""
        return self.seat, self.later_turn, self.press
