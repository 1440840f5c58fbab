"""What a proposal can do, as it is stored and as the API takes it."""

from typing import Any

import msgspec
from msgspec import Struct

from games.core.errors import Refused
from games.engine import adjustments

CLUB = ""
"""In place of a kind of game, for a rule of the club's own."""
WORDS = "words"
MOST_CHANGES = 10


class _Change(Struct, frozen=True, tag_field="action", forbid_unknown_fields=True):
    pass


class Enact(_Change, frozen=True, tag="enact"):
    """A new rule. If a rule already gives that setting a value, it amends that rule."""

    rule: dict[str, Any]
    game: str = CLUB


class Amend(_Change, frozen=True, tag="amend"):
    number: int
    rule: dict[str, Any]


class Repeal(_Change, frozen=True, tag="repeal"):
    number: int


class NameSpeaker(_Change, frozen=True, tag="speaker"):
    member: int


class Expel(_Change, frozen=True, tag="expel"):
    member: int


class Award(_Change, frozen=True, tag="award"):
    """Only a Speaker's answer to a Point of Order proposes one. A negative amount is taken."""

    game: int
    player: str
    amount: int
    unit: str

    def after(self, turns: int) -> adjustments.Award:
        return adjustments.Award(after=turns, player=self.player, amount=self.amount, unit=self.unit)

    def __str__(self) -> str:
        return self.after(0).describe()


Change = Enact | Amend | Repeal | NameSpeaker | Expel | Award


class Line(Struct, frozen=True, kw_only=True):
    """One change, in plain words."""

    heading: str
    text: str
    aside: str = ""
    """The old value, or the one that a repeal brings back."""
    game: str = CLUB
    member: int | None = None
    """Whose name begins the text. It is not stored, since they may close their account."""

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" + (f" ({self.aside})." if self.aside else ".")


def read_changes(data: Any) -> list[Change]:
    try:
        return msgspec.convert(data, list[Change])
    except msgspec.ValidationError as error:
        raise Refused(f"Those changes cannot be read. {str(error)[:200]}.") from None
