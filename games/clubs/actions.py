"""Founding a club, joining it and leaving it."""

import secrets

from django.db import transaction
from django.utils import timezone

from games.core import permissions, validation
from games.core.club_locking import lock_club
from games.core.errors import Forbidden
from games.models import Club, Member
from nomicweb.players.models import User

NAME_LIMIT = 60
ABOUT_LIMIT = 1000
Status = Member.Status


def found_club(user: User, name: str, *, about: str = "", is_unlisted: bool = False, key: str = "") -> Club:
    """Its founder is its first member and Speaker. A repeated `key` gets the same club."""
    now = timezone.now()
    club = Club(
        name=validation.line(name, "name", NAME_LIMIT),
        about=validation.paragraphs(about, "description", ABOUT_LIMIT, required=False),
        is_unlisted=is_unlisted,
        invitation=secrets.token_urlsafe(12),
        speaker=user,
        request_key=key,
        created_at=now,
        updated_at=now,
    )
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)  # So that the limit holds in a race.
        if key and (repeated := user.clubs_chaired.filter(request_key=key).first()):
            return repeated
        permissions.check_may_found_club(user)
        club.save()
        club.members.create(user=user, status=Status.ACTIVE, joined_at=now, acted_at=now)
    return club


def join(club_id: int, user: User, invitation: str) -> Member:
    with lock_club(club_id) as locked:
        if not permissions.is_invited(locked.club, invitation):
            raise Forbidden("This club is joined by its link. Ask a member for it.")
        times = {"joined_at": locked.now, "acted_at": locked.now}
        member, locked.changed = locked.club.members.get_or_create(
            user=user, defaults={"status": Status.ACTIVE, **times}
        )
    return member
