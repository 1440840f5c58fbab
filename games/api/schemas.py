"""What the API takes and gives. Within version 1 a field may be added, but never changed or removed."""

from datetime import datetime
from typing import Any, Literal, TypeVar

import msgspec
from django.db.models import Model, QuerySet
from ninja import Field, Schema
from pydantic import ConfigDict

from games.core import published
from games.engine.protocol import FREE_TEXT_LIMIT, ORDER_LIMIT
from games.models.press import DATELINE_LIMIT, PRESS_LIMIT
from games.orders.queries import Fate

Row = TypeVar("Row", bound=Model)
Status = Literal["open", "running", "paused", "finished"]
LARGEST_NUMBER = 10**9


class Strict(Schema):
    """A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid")


class Paging(Schema):
    limit: int = Field(25, ge=1, le=100, description="From 1 to 100; 25 if left out.")
    offset: int = Field(0, ge=0, le=LARGEST_NUMBER, description="How many items to skip.")

    def cut(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        return rows[self.offset : self.offset + self.limit]


class Page(Schema):
    count: int = Field(description="Of all the items, not only this page’s.")


class Problem(Schema):
    error: str = Field(
        description="A word for programs, such as late, stale, unreadable, ambiguous or illegal."
    )
    detail: str = Field(description="The reason, for people.")
    rule: str | None = Field(None, description="The rule that an order breaks.")
    suggestions: list[str] = Field([], description="Orders that may have been meant.")


class TurnRef(Schema):
    number: int
    revision: int = Field(description="0 unless a correction has opened the turn again.")


class Seat(Schema):
    name: str = Field(description="The pseudonym.")
    team: str
    kind: Literal["player", "postal", "computer", "empty"]
    person: str | None = Field(description="The username, if the game shows it.")
    on_offer: bool = Field(description="Whether a standby may take it.")


class Standing(Schema):
    player: str
    cells: list[str] = Field(description="One for each column.")
    out: bool


class Standings(Schema):
    columns: list[str]
    rows: list[Standing]


class GameSummary(Schema):
    id: int
    title: str
    kind: str = Field(description="The rules, as a record names them.")
    status: Status
    size: int
    seats: list[Seat]
    gms: list[str]
    is_demo: bool
    by_invitation: bool
    is_unlisted: bool
    run_by_players: bool = Field(description="Whether it has no GM, and decides by ballot.")
    schedule: str = Field(description="How deadlines are set, in words.")
    turns_played: int
    turn: TurnRef | None = Field(description="The open turn.")
    deadline: datetime | None = Field(description="Null unless the game is running.")
    awaits_ruling: bool = Field(
        description="Whether a hand-run game’s turn has closed, and has no report yet."
    )
    winners: list[str]
    started_at: datetime | None
    finished_at: datetime | None


class Game(GameSummary):
    options: dict[str, Any] = Field(description="As in a record: those of the gamestart.")
    house: dict[str, Any] = Field(description="The house rules now in force, as in a record.")
    resolves_early: bool = Field(description="Whether a turn is played once everyone is ready.")
    anonymous_press: bool
    private_letters: bool
    table_talk: bool
    round: int | None
    to_play: dict[str, str] = Field(
        description="Each actor who is to play, with the player who writes its order."
    )
    position: dict[str, Any] = Field(description="As in a record.")
    standings: Standings | None
    outcome: str
    seed_hash: str


class Games(Page):
    items: list[GameSummary]


class Press(Schema):
    turn: int | None = Field(description="Null for an end-game statement.")
    author: str | None = Field(description="Null if anonymous.")
    dateline: str
    text: str = Field(description="Markdown as its author wrote it: escape it before showing it.")
    hidden_because: str = Field(description="If the GM has hidden it, why. The text is then empty.")
    published_at: datetime


class PressPage(Page):
    items: list[Press]


class Ruling(Schema):
    actor: str
    ruling: Literal["accepted", "amended", "nmr"]
    ordered: str | None
    played: str
    reason: str | None
    points: int | float | None
    fines: int


class Event(Schema):
    type: str
    text: str = Field(description="What happened, in a sentence.")
    data: dict[str, Any] = Field(description="The same as fields, which depend on the type.")


class Report(Schema):
    number: int = Field(description="0 is the gamestart.")
    revision: int
    round: int
    is_imported: bool = Field(description="Whether it was played before the game came to this site.")
    superseded: bool
    correction: str = Field(description="Why it was superseded.")
    published_at: datetime
    rulings: list[Ruling]
    events: list[Event]
    entered_by_gm: list[str]
    waived: list[str] = Field(description="The actors whose fines have since been given back.")
    position: dict[str, Any] = Field(description="After the turn, as in a record.")
    standings: Standings
    note: str
    press: list[Press]
    next_deadline: datetime | None

    @staticmethod
    def resolve_events(report: published.Report) -> list[dict[str, Any]]:
        events = [(event.describe(), msgspec.to_builtins(event)) for event in report.events]
        return [{"type": data.pop("type"), "text": text, "data": data} for text, data in events]


class Reports(Page):
    items: list[Report]


class LogLine(Schema):
    at: datetime
    gm: str | None
    text: str
    is_announcement: bool


class Log(Page):
    items: list[LogLine]


class Due(Schema):
    game_id: int
    game: str
    actor: str = Field(description="Whose order you write.")
    turn: int
    revision: int
    deadline: datetime | None = Field(description="Null in a paused or practice game.")
    duty: Literal["awaited", "sent", "ready"]
    fault: str = Field(description="Why the order on file would be amended and fined. Empty if it would not.")


class DuePage(Page):
    items: list[Due]


class Legal(Schema):
    turn: int
    revision: int
    deadline: datetime | None
    actor: str | None = Field(description="Whose order you write. Null if it is not your turn.")
    orders: list[str] = Field(description="Each would be accepted as it stands.")
    turns_ahead: int = Field(description="For how many later turns orders may be sent now.")


class Order(Schema):
    receipt: str
    actor: str
    turn: int
    revision: int
    text: str
    ready: bool
    source: Literal["player", "mail", "gm", "standing", "computer"]
    sent_at: datetime
    fate: Fate


class Orders(Page):
    items: list[Order]


class NewPress(Strict):
    text: str = Field(description=f"Markdown, of up to {PRESS_LIMIT:,} characters.")
    dateline: str = Field("", description=f"Up to {DATELINE_LIMIT} characters.")
    anonymous: bool = False


class FiledPress(Schema):
    id: int
    published_at: datetime | None = Field(description="Null while it is held for the next report.")


class NewOrder(Strict):
    turn: int = Field(
        ge=0, le=LARGEST_NUMBER, description="The open turn, or a later one where the game allows."
    )
    revision: int = Field(0, ge=0, le=LARGEST_NUMBER)
    text: str = Field(description=f"Up to {ORDER_LIMIT:,} characters, or {FREE_TEXT_LIMIT:,} of free text.")
    ready: bool = Field(False, description="Let the turn be played before its deadline.")
    insist: bool = Field(False, description="File it even if illegal, to be amended and fined.")
    press: NewPress | None = None
