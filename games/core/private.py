"""Copies of rows that only some may read, for their pages. Find the rows through `permissions`."""

from datetime import datetime

from msgspec import Struct

from games.models import Message


class PrivateMessage(Struct, frozen=True, kw_only=True):
    id: int
    channel: str
    player: str
    """The pseudonym of whoever wrote it, or whom the GM answered."""
    text: str
    answered: bool
    created_at: datetime


def private_message(row: Message) -> PrivateMessage:
    return PrivateMessage(
        id=row.pk,
        channel=row.channel,
        player=row.occupant.seat.name,
        text=row.text,
        answered=row.answered,
        created_at=row.created_at,
    )
