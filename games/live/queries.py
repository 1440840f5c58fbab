"""The version of what a page shows: its game's edition, and its reader's latest notice.

All that is private comes with a notice, so a version tells nobody when a rival has ordered or written.
"""

import time
from datetime import timedelta

from django.core import signing
from django.db.models import Count, Sum
from django.http import HttpRequest
from django.urls import reverse
from msgspec import Struct

from games.models import Game
from nomicweb.notices.models import Notice

KEY_LIFETIME = timedelta(days=1)


class Watch(Struct, frozen=True):
    """Who is looking at what. It is signed into the address that is polled, which then needs no session."""

    user_id: int | None
    game_id: int | None
    """None for the list of all their games."""
    shows_messages: bool


class Live(Struct, frozen=True, kw_only=True):
    poll_url: str
    version: str
    now: float


def follow(request: HttpRequest, game: Game | None, *, shows_messages: bool = False) -> Live:
    """Call it before reading anything else for the page, which is then never older than its version."""
    watch = Watch(request.user.pk, game.pk if game else None, shows_messages)
    key = _signer().sign_object([watch.user_id, watch.game_id, shows_messages])
    version = f"{game.edition if game else _edition(watch)}.{_latest_notice(watch)}"
    return Live(poll_url=reverse("games:live", args=[key]), version=version, now=time.time())


def read_key(key: str) -> Watch:
    """Raises BadSignature if we did not make it, or not lately."""
    return Watch(*_signer().unsign_object(key, max_age=KEY_LIFETIME))


def version_of(watch: Watch) -> str:
    return f"{_edition(watch)}.{_latest_notice(watch)}"


def _latest_notice(watch: Watch) -> int:
    newest = Notice.objects.filter(user=watch.user_id).order_by("-id").values_list("id", flat=True)
    return next(iter(newest[:1]), 0) if watch.user_id else 0


def _edition(watch: Watch) -> object:
    if watch.game_id:
        return next(iter(Game.objects.filter(pk=watch.game_id).values_list("edition", flat=True)), "gone")
    theirs = Game.objects.filter(seats__occupant__user=watch.user_id).exclude(status=Game.Status.FINISHED)
    return "{games}-{editions}".format(**theirs.aggregate(games=Count("pk"), editions=Sum("edition")))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="games.live")
