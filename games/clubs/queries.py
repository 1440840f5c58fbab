"""Clubs and their members, as their readers see them."""

from collections import Counter
from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from games.models import Club, Member
from nomicweb.players.models import User


class PublicClub(Struct, frozen=True, kw_only=True):
    """It has no invitation."""

    id: int
    name: str
    about: str
    is_unlisted: bool
    is_demo: bool
    speaker: str | None
    size: int
    time_zone: str
    created_at: datetime


class MemberSummary(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    status: str
    kudos: int
    is_speaker: bool


def summaries(rows: QuerySet[Club]) -> list[PublicClub]:
    clubs = list(rows.select_related("speaker"))
    sizes = Counter(Member.objects.current().filter(club__in=clubs).values_list("club", flat=True))
    return [
        PublicClub(
            id=row.pk,
            name=row.name,
            about=row.about,
            is_unlisted=row.is_unlisted,
            is_demo=row.is_demo,
            speaker=row.speaker.username if row.speaker else None,
            size=sizes[row.pk],
            time_zone=row.time_zone,
            created_at=row.created_at,
        )
        for row in clubs
    ]


def summary(club: Club) -> PublicClub:
    return summaries(Club.objects.filter(pk=club.pk))[0]


def open_to_all() -> QuerySet[Club]:
    """Newest first. A club that everyone has left is in no list."""
    return Club.objects.listed().exclude(speaker=None).order_by("-pk")


def clubs_of(user: User) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=user.memberships.current().values("club")).order_by("-pk")


def membership(club: Club, user_id: int | None) -> Member | None:
    return club.members.current().filter(user=user_id).first() if user_id else None


def members(club: Club, rows: QuerySet[Member]) -> list[MemberSummary]:
    """By Kudos."""
    return [
        MemberSummary(
            id=row.pk,
            name=row.name,
            status=row.status,
            kudos=row.kudos,
            is_speaker=row.user_id == club.speaker_id,
        )
        for row in rows.select_related("user").order_by("-kudos", "pk")
    ]
