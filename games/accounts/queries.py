"""All that is kept about a player, for their own download."""

from typing import Any

from django.db.models import QuerySet

from games.models import (
    Absence,
    Comment,
    Message,
    Occupant,
    PointOfOrder,
    Press,
    Proposal,
    StandingOrders,
    Vote,
)
from games.orders.queries import order_rows, own_orders
from nomicweb.notices.models import Notice, with_texts
from nomicweb.players.models import User


def personal_data(user: User) -> dict[str, Any]:
    """All that is kept about a player, but for the keys to their account."""
    theirs = {"occupant__user": user}
    return {
        "account": {
            field: getattr(user, field)
            for field in (
                "username",
                "email",
                "postal_address",
                "time_zone",
                "is_gm",
                "is_editor",
                "muted_kinds",
                "muted_push_kinds",
                "date_joined",
                "last_login",
            )
        },
        "seats": _rows(
            Occupant.objects.filter(user=user),
            "game joined_at left_at turns nmrs",
            title="game__title",
            pseudonym="seat__name",
            team="seat__team",
        ),
        "orders": own_orders(order_rows(user)),
        "waiting_orders": _rows(
            StandingOrders.objects.filter(**theirs), "saved_at", game="occupant__game", choices="data"
        ),
        "press": _rows(
            Press.objects.filter(**theirs),
            "game text dateline anonymous created_at published_at hidden_because",
            turn="turn_number",
        ),
        "messages": _rows(
            Message.objects.filter(**theirs), "game channel text created_at", to="recipient__seat__name"
        ),
        "letters_to_the_editor": _rows(user.reader_letters.all(), "signature text created_at"),
        "votes": _rows(
            Vote.objects.filter(voter__user=user), "is_yes", game="ballot__game", on="ballot__text"
        ),
        "results": _rows(user.results.all(), "game outcome is_rated mu sigma"),
        "tournaments": _rows(user.entries.all(), "tournament has_withdrawn", pseudonym="name"),
        "clubs": _rows(user.memberships.all(), "club status joined_at kudos", name="club__name"),
        "proposals": _rows(Proposal.objects.filter(author__user=user), "club number title comment changes"),
        "club_votes": _rows(
            Vote.objects.filter(member__user=user),
            "is_yes",
            club="member__club",
            on="ballot__proposal__number",
        ),
        "comments": _rows(
            Comment.objects.filter(author__user=user), "text created_at", club="proposal__club"
        ),
        "points_of_order": _rows(PointOfOrder.objects.filter(raiser__user=user), "club number text"),
        "answers_as_speaker": _rows(PointOfOrder.objects.filter(speaker__user=user), "club number answer"),
        "chat_channels": _rows(user.chat_hooks.all(), "topic service is_on"),
        "push_devices": user.devices.count(),
        "absences": _rows(Absence.objects.filter(**theirs), "game starts_at ends_at"),
        "standbys": _rows(user.standbys.all(), "game"),
        "applications": _rows(user.applications.all(), "game", pseudonym="name"),
        "games_run": _rows(user.games_run.all(), "title", game="id"),
        "notices": [
            {
                "kind": n.kind,
                "subject": n.subject,
                "body": n.text,
                "created_at": n.created_at,
                "sent_at": n.sent_at,
            }
            for n in with_texts(user.notices.exclude(kind=Notice.Kind.ACCOUNT).order_by("id"))
        ],
        "mail_received": _rows(user.mail.all(), "sender arrived_at status"),
        "tokens": _rows(user.tokens.all(), "name created_at used_at"),
    }


def _rows(rows: QuerySet[Any], columns: str, **renamed: str) -> list[dict[str, Any]]:
    names = {column: column for column in columns.split()} | renamed
    return [dict(zip(names, row, strict=True)) for row in rows.order_by("id").values_list(*names.values())]
