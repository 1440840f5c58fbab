"""What the API takes and gives for clubs."""

from datetime import datetime
from typing import Any, Literal

from ninja import Field, Schema

from games.api.schemas import LARGEST_NUMBER, Page, Strict


class Club(Schema):
    id: int
    name: str
    about: str
    is_unlisted: bool
    speaker: str | None
    size: int = Field(description="Its number of members.")


class Clubs(Page):
    items: list[Club]


class Member(Schema):
    id: int
    name: str
    status: Literal["active", "inactive"]
    kudos: int


class WholeClub(Club):
    members: list[Member]
    games: list[int] = Field(description="The ids of its latest 100 games.")


class Rule(Schema):
    number: int
    game: str = Field(description="The kind of game that it governs. Empty for the club itself.")
    rule: dict[str, Any] = Field(description="A setting, a ban, a trigger or words.")
    text: str
    new_games_only: bool
    proposal: int | None = Field(description="The number of the one that made it as it is.")
    at: datetime


class Rules(Page):
    items: list[Rule]


class NewProposal(Strict):
    changes: list[dict[str, Any]] = Field(
        description="Each has an `action`: enact (with `game` and `rule`), amend (`number`, `rule`), "
        "repeal (`number`), speaker or expel (`member`, an id)."
    )
    title: str = ""
    comment: str = ""
    new_games_only: bool = False


class Change(Schema):
    heading: str
    text: str
    aside: str = Field(description="The old value, or the one that a repeal brings back.")


class Proposal(Schema):
    number: int
    title: str
    comment: str
    author: str
    lines: list[Change]
    new_games_only: bool
    status: Literal["pending", "voting", "adopted", "rejected", "lapsed", "withdrawn"]
    opens_at: datetime
    closes_at: datetime | None
    votes_cast: int
    own_vote: Literal["for", "against", "pass"] | None
    votes: dict[str, list[str]] | None = Field(description="Who voted each way. Null until the close.")
    result: str
    kudos: int


class Proposals(Page):
    items: list[Proposal]


class NewClubVote(Strict):
    vote: Literal["for", "against", "pass"]


class NewPoint(Strict):
    text: str
    game: int | None = Field(
        None, ge=1, le=LARGEST_NUMBER, description="The id of the game that it is about."
    )


class Point(Schema):
    number: int
    raiser: str
    text: str
    game_id: int | None
    answer: str
    award: str
    proposal: int | None = Field(description="The number of the one that puts the award to the members.")
    answered_at: datetime | None


class Points(Page):
    items: list[Point]
