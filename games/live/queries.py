"""The version of what a page shows: its game's edition, and its reader's latest notice.

All that is private comes with a notice, so a version tells nobody when a rival has ordered or written.
"""

import time
from datetime import timedelta

from django.core import signing
from django.db import connection
from django.db.models import Count, QuerySet, Sum
from django.http import HttpRequest
from django.urls import reverse
from msgspec import Struct, structs

from games.models import Club, Game
from games.models.clubs import club_topic
from games.models.game import topic_of
from nomicweb.notices import presence

KEY_LIFETIME = timedelta(days=1)


class Watch(Struct, frozen=True):
    """Who is looking at what. It is signed into the address that is polled, which then needs no session."""

    user_id: int | None
    game_id: int | None
    """None for the list of all their games, or for a club."""
    shows_messages: bool
    club_id: int | None = None
    shows_news: bool = True
    """Whether the page shows what its topic's notices say."""

    @property
    def topic(self) -> str:
        if self.club_id:
            return club_topic(self.club_id)
        return topic_of(self.game_id) if self.game_id else presence.EVERY_TOPIC


class Live(Struct, frozen=True, kw_only=True):
    poll_url: str
    version: str
    now: float


def follow(request: HttpRequest, game: Game | None, *, shows_messages: bool = False) -> Live:
    """Call it before reading anything else for the page, which is then never older than its version."""
    watch = Watch(request.user.pk, game.pk if game else None, shows_messages)
    return _live(watch, game.edition if game else _edition(watch))


def follow_club(request: HttpRequest, club: Club, *, shows_news: bool = False) -> Live:
    watch = Watch(request.user.pk, None, False, club.pk, shows_news)
    return _live(watch, f"{club.edition}-{_editions(Game.objects.filter(club=club))}")


def _live(watch: Watch, edition: object) -> Live:
    key, version = _signer().sign_object(structs.astuple(watch)), f"{edition}.{_latest_notice(watch)}"
    return Live(poll_url=reverse("games:live", args=[key]), version=version, now=time.time())


def read_key(key: str) -> Watch:
    """Raises BadSignature if we did not make it, or not lately."""
    return Watch(*_signer().unsign_object(key, max_age=KEY_LIFETIME))


def version_of(watch: Watch) -> str:
    return f"{_edition(watch)}.{_latest_notice(watch)}"


def _latest_notice(watch: Watch) -> int:
    latest = watch.user_id and _number("SELECT MAX(id) FROM notices_notice WHERE user_id = %s", watch.user_id)
    return latest or 0


def _number(sql: str, key: int) -> int | None:
    """Every open page asks each second, and the ORM would take ten times as long as the database does."""
    with connection.cursor() as cursor:
        row = cursor.execute(sql, [key]).fetchone()
    return row[0] if row else None


def _edition(watch: Watch) -> object:
    if watch.game_id:
        return _number("SELECT edition FROM games_game WHERE id = %s", watch.game_id)
    if watch.club_id:
        edition = Club.objects.filter(pk=watch.club_id).values_list("edition", flat=True).first()
        return f"{edition}-{_editions(Game.objects.filter(club=watch.club_id))}"
    return _editions(Game.objects.filter(seats__occupant__user=watch.user_id))


def _editions(games: QuerySet[Game]) -> str:
    unfinished = games.exclude(status=Game.Status.FINISHED)
    return "{games}-{editions}".format(**unfinished.aggregate(games=Count("pk"), editions=Sum("edition")))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="games.live")
