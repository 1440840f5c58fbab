"""Copies of rows that only some may read, for their pages. Find the rows through `permissions`."""

from datetime import datetime

from django.utils.safestring import SafeString
from msgspec import Struct

from games.models import Message, Order, Press

HIDDEN = "[Hidden by the site’s owner]"


class PrivateMessage(Struct, frozen=True, kw_only=True):
    id: int
    channel: str
    occupant_id: int
    player: str
    """The pseudonym of whoever wrote it, or whom the GM answered."""
    recipient: str
    """The pseudonym of the player to whom a letter was written."""
    text: str
    is_hidden: bool
    answered: bool
    turn_number: int | None
    """The turn that a private result is for."""
    created_at: datetime


class PrivateOrder(Struct, frozen=True, kw_only=True):
    receipt: str
    actor: str
    turn_number: int
    text: str
    ready: bool
    void: bool
    source: str
    how_sent: str
    created_at: datetime


class HeldPress(Struct, frozen=True, kw_only=True):
    id: int
    html: SafeString
    dateline: str
    anonymous: bool
    held_for: int


def private_order(row: Order) -> PrivateOrder:
    return PrivateOrder(
        receipt=row.receipt,
        actor=row.actor,
        turn_number=row.turn_number,
        text=row.text,
        ready=row.ready,
        void=row.void,
        source=row.source,
        how_sent=row.get_source_display(),
        created_at=row.created_at,
    )


def held_press(row: Press) -> HeldPress:
    return HeldPress(
        id=row.pk,
        html=SafeString(row.html),
        dateline=row.dateline,
        anonymous=row.anonymous,
        held_for=row.held_for,
    )


def private_message(row: Message) -> PrivateMessage:
    return PrivateMessage(
        id=row.pk,
        channel=row.channel,
        occupant_id=row.occupant_id,
        player=row.occupant.seat.name,
        recipient=row.recipient.seat.name if row.recipient else "",
        text=HIDDEN if row.is_hidden else row.text,
        is_hidden=row.is_hidden,
        answered=row.answered,
        turn_number=row.turn_number,
        created_at=row.created_at,
    )


def enclosed_messages(keys: list[str]) -> list[str]:
    """The text of each message that a notice refers to, by its id."""
    rows = Message.objects.in_bulk(map(int, keys))
    return [HIDDEN if (row := rows.get(int(key))) is None or row.is_hidden else row.text for key in keys]
