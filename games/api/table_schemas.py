"""What the API takes and gives for starting a game, waiting orders, messages and ballots."""

from datetime import datetime
from typing import Any, Literal

from ninja import Field, Schema

from games.api.schemas import LARGEST_NUMBER, Game, Page, Strict


class NewGame(Strict):
    kind: str = Field(description="Such as cottaging.")
    size: int = Field(ge=1, le=1000, description="The number of players, with you.")
    name: str = Field(description="Your pseudonym.")
    title: str = ""
    turn_seconds: int = Field(86_400, ge=60, le=604_800, description="A day if left out.")
    unlisted: bool = Field(False, description="Only those who have the invitation may join or read it.")
    computers: int = Field(0, ge=0, le=1000, description="How many seats they take.")
    teams: bool = Field(False, description="Play in two teams.")
    options: dict[str, Any] = Field({}, description="As in a record.")
    private_letters: bool = True
    table_talk: bool = True


class OwnGame(Game):
    link: str = Field(description="To send to friends.")
    invitation: str = Field(description="Empty if anyone may join.")


class NewSeat(Strict):
    name: str = Field(description="Your pseudonym.")
    team: str = ""
    invitation: str = Field("", max_length=100)


class WaitingOrder(Strict):
    text: str
    piece: str = Field("", description="With `station`: use the order only if that piece stands there.")
    station: str = ""


class WaitingOrders(Strict):
    turns_taken: int = Field(
        ge=0, le=LARGEST_NUMBER, description="As a GET gives it, so that a list cannot land in a later turn."
    )
    orders: list[WaitingOrder] = Field(
        max_length=100, description="Best first. An empty list withdraws them."
    )


class NewMessage(Strict):
    channel: Literal["table", "letter", "team", "to-gm"]
    text: str
    to: str = Field("", description="For a letter, its reader’s pseudonym.")


class Message(Schema):
    id: int
    channel: Literal["table", "letter", "team", "to-gm", "from-gm"]
    player: str = Field(description="Who wrote it, or whom the GM answered.")
    recipient: str = Field(description="Empty but for a letter.")
    text: str = Field(description="Plain text as it was typed: escape it before showing it.")
    created_at: datetime


class Messages(Page):
    items: list[Message]


class NewBallot(Strict):
    question: Literal["pause", "resume", "more-time", "take-back", "replace", "draw"]
    subject: str = Field("", max_length=200, description="For replace, the dropout’s pseudonym.")


class NewVote(Strict):
    yes: bool


class Ballot(Schema):
    id: int
    question: str
    subject: str
    text: str
    rule: Literal["everyone", "majority", "half"]
    status: Literal["open", "passed", "failed", "lapsed"]
    proposer: str | None
    closes_at: datetime
    yes: list[str]
    no: list[str]
    awaited: list[str]


class Ballots(Page):
    items: list[Ballot]
