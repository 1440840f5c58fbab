"""Caching what is public, under the edition of each game that it shows.

`Game.edition` rises with every public change, so nothing here is ever stale or needs clearing. Templates
cache parts of a page under the same key, as `{% cache 600 name game.cache_key %}`.
"""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, cast

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag

from games.core import permissions
from games.models import Game
from games.models.game import GameQuerySet, edition_key
from nomicweb import identity
from nomicweb.players.models import User

T = TypeVar("T")
View = Callable[..., HttpResponse]

CACHE_SECONDS = 600
"""This only frees memory."""
LARGEST_PAGE = 2**20


def editions(games: GameQuerySet) -> list[str]:
    """Read these before making a page, so that it is never older than its key."""
    return [edition_key(*row) for row in games.values_list("pk", "edition", "updated_at")]


def cached(key: str, make: Callable[[], T]) -> T:
    """A value that is public, such as published structs. `key` must change whenever the value would."""
    return cast(T, caches["template_fragments"].get_or_set(key, make, CACHE_SECONDS))


def by_edition(view: View) -> View:
    """Cache a page of one game. It must ignore the query string. Only a listed game's is cached."""

    @wraps(view)
    def cached_view(request: HttpRequest, game_id: int, **more: int) -> HttpResponse:
        version = editions(Game.objects.listed().filter(pk=game_id))
        return cached_page(request, version, lambda: view(request, game_id, **more))

    return cached_view


def cached_page(request: HttpRequest, version: object, make: Callable[[], HttpResponse]) -> HttpResponse:
    """The page from the cache, or else from `make`, or a 304. With an empty `version` it is not cached."""
    cache, key = caches["template_fragments"], None
    if version and CookieStorage.cookie_name not in request.COOKIES:  # A message is for one reader.
        named = repr((request.path, version, identity.current(), _audience(request)))
        key = "page:" + hashlib.sha256(named.encode()).hexdigest()
    if stored := key and cache.get(key):
        response = HttpResponse(stored[0], headers=stored[1])
    else:
        response = make()
        set_response_etag(response)
        response["Vary"] = "Cookie"
        has_csrf_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        if (
            key
            and response.status_code == 200
            and not has_csrf_token
            and len(response.content) < LARGEST_PAGE
        ):
            cache.set(key, (response.content, dict(response.headers)), CACHE_SECONDS)
    is_shared = key and settings.SESSION_COOKIE_NAME not in request.COOKIES
    response["Cache-Control"] = "no-cache" if is_shared else "private, no-cache"
    return get_conditional_response(request, etag=response.get("ETag"), response=response) or response


def _audience(request: HttpRequest) -> tuple[str, bool, int | None] | None:
    """All that a public page may depend on: being signed in, the reader's zone, and a GM's own links."""
    if settings.SESSION_COOKIE_NAME not in request.COOKIES or not isinstance(request.user, User):
        return None
    user = request.user
    return user.time_zone, user.is_guest, user.pk if permissions.is_gm(user) else None
