"""A player's messages."""

from django.db.models import QuerySet

from games.core.permissions import messages_for_player
from games.core.private import PrivateMessage, private_message
from games.models import Message, Occupant

MOST_MESSAGES = 200


def message_rows(occupant: Occupant, team: str) -> QuerySet[Message]:
    """Newest first, ready to be sliced and given to `private_message`."""
    return (
        messages_for_player(occupant, team)
        .select_related("occupant__seat", "recipient__seat")
        .order_by("-id")
    )


def latest_messages(occupant: Occupant, team: str) -> list[PrivateMessage]:
    """Oldest first. Table talk is counted apart, so that it buries no letter."""
    rows = message_rows(occupant, team)
    found = list(rows[:MOST_MESSAGES])
    if len(found) == MOST_MESSAGES:
        found += rows.filter(pk__lt=found[-1].pk).exclude(channel=Message.Channel.TABLE)[:MOST_MESSAGES]
    return [private_message(row) for row in reversed(found)]
