"""Points of Order, and their answers, as anyone who may read the club sees them."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import prefetch_related_objects
from msgspec import Struct

from games.models import PointOfOrder


class PointSummary(Struct, frozen=True, kw_only=True):
    number: int
    raiser: str
    text: str
    game_id: int | None
    game_title: str | None
    created_at: datetime
    speaker: str | None
    answer: str
    award: str
    proposal: int | None
    proposal_status: str | None
    answered_at: datetime | None


def summaries(rows: Iterable[PointOfOrder]) -> list[PointSummary]:
    rows = list(rows)
    prefetch_related_objects(rows, "raiser__user", "speaker__user", "game", "proposal")
    return [
        PointSummary(
            number=row.number,
            raiser=row.raiser.name,
            text=row.text,
            game_id=row.game_id,
            game_title=row.game.title if row.game else None,
            created_at=row.created_at,
            speaker=row.speaker.name if row.speaker else None,
            answer=row.answer,
            award=row.award,
            proposal=row.proposal.number if row.proposal else None,
            proposal_status=row.proposal.status if row.proposal else None,
            answered_at=row.answered_at,
        )
        for row in rows
    ]
