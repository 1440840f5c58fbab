"""What is in one page of an issue. Published parts are stored as JSON, so never rename a field."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from games.core.published import PublicGame
from games.engine.info import Info
from games.engine.protocol import Standings
from games.engine.registry import info_for

Kind = Literal["editorial", "article", "game", "letters"]
USUAL_ORDER: tuple[Kind, ...] = ("editorial", "article", "game", "letters")


class SeatAsPrinted(Struct, frozen=True):
    name: str
    kind: str
    on_offer: bool


class GameAsPrinted(Struct, frozen=True, kw_only=True):
    """Whatever an issue says of a game that could later change."""

    title: str
    status: str
    is_live: bool
    gm_ids: tuple[int, ...]
    """Not names, since closing an account takes its name off every page."""
    seats: tuple[SeatAsPrinted, ...]
    turns_played: int
    turn: int | None
    to_play: dict[str, str]
    deadline: datetime | None
    awaits_ruling: bool
    outcome: str
    finished_at: datetime | None
    standings: Standings | None
    notes: dict[int, str]


class Entry(Struct, kw_only=True):
    """An article, the letter column or a game, or as much of one as fits."""

    kind: Kind
    id: int = 0
    turns: list[int] = []
    letters: list[int] = []
    """The ids of a game's press, or of readers' letters."""
    is_continued: bool = False
    as_printed: GameAsPrinted | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.id}"


class WaitingList(Struct, frozen=True, kw_only=True):
    """As much of a `PublicGame` as the lists of games show."""

    id: int
    title: str
    kind: str
    status: str
    size: int
    seats: tuple[str, ...]
    schedule: str
    is_demo: bool
    is_live: bool
    by_invitation: bool

    @classmethod
    def of(cls, game: PublicGame) -> "WaitingList":
        fields = {name: getattr(game, name) for name in cls.__struct_fields__}
        fields["seats"] = tuple(seat.name for seat in game.seats)
        return cls(**fields)

    @property
    def info(self) -> Info:
        return info_for(self.kind)


class Part(Struct):
    entries: list[Entry] = []
    waiting: list[WaitingList] | None = None
    """None until it is published."""

    def ids(self, *kinds: Kind) -> list[int]:
        return [entry.id for entry in self.entries if entry.kind in kinds]

    def letter_ids(self, kind: Kind) -> list[int]:
        return [pk for entry in self.entries if entry.kind == kind for pk in entry.letters]
