"""The lock that every write to a club takes. Whoever needs a game's lock too takes the club's first."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.core.errors import Forbidden
from games.core.locking import REQUEST_WAIT, locked_row
from games.models import Club, Member
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.players.models import User


class LockedClub:
    """A club while its lock is held."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.now = timezone.now()
        self.notices: list[Notice] = []
        self.changed = False
        """Whether the club's row, or anything that its pages show to every member, has changed."""

    def members(self) -> list[Member]:
        return list(self.club.members.current().select_related("user"))

    def member(self, user: User) -> Member:
        member = self.club.members.current().filter(user=user).select_related("user").first()
        if member is None:
            raise Forbidden("You are not a member of this club.")
        return member

    def notify(
        self,
        people: Iterable[User | None],
        kind: Notice.Kind,
        subject: str,
        body: str,
        path: str = "",
        *,
        reply_key: str = "",
    ) -> None:
        self.notices += [
            Notice(
                user=user,
                kind=kind,
                subject=f"{self.club.name}: {subject}",
                body=body,
                path=path or self.club.get_absolute_url(),
                topic=self.club.topic,
                reply_key=reply_key,
            )
            for user in people
            if user is not None
        ]

    def post(self, story: str, path: str) -> None:
        """Tell the club's chat channels."""
        outbox.post(self.club.topic, lambda: f"{self.club.name}: {story}\n{settings.SITE_URL}{path}")


@contextmanager
def lock_club(club_id: int, wait: timedelta = REQUEST_WAIT) -> Iterator[LockedClub]:
    with transaction.atomic():
        # With no_key, a game that refers to the club can be saved meanwhile.
        locked = LockedClub(locked_row(Club.objects.filter(pk=club_id), "club", wait, no_key=True))
        yield locked
        if locked.changed:
            locked.club.edition += 1
            locked.club.updated_at = locked.now
            locked.club.save()
        outbox.send(locked.notices)
