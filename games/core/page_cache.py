"""Caching what is public under its game's edition."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag

from games.models import by_hand

View = Callable[..., HttpResponse]

CACHE_SECONDS = 600
"""An edition's pages never go stale. This only frees memory."""


def by_edition(view: View) -> View:
    """Answer conditional GETs, and serve a reader with no session from the cache, at one small query.

    The view must ignore the query string, and show nothing that can change without a new edition. That
    rules out user names, which change with the account.
    """

    @wraps(view)
    def answer(request: HttpRequest, game_id: int, **more: int) -> HttpResponse:
        cache, key = caches["template_fragments"], _shared_key(request, game_id)
        stored = cache.get(key) if key else None
        if stored:
            response = HttpResponse(stored[0], headers=stored[1])
        else:
            response = view(request, game_id, **more)
            set_response_etag(response)
            response["Cache-Control"] = "no-cache" if key else "private, no-cache"
            response["Vary"] = "Cookie"
            # A page that holds a CSRF token belongs to one reader.
            if key and response.status_code == 200 and not request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
                cache.set(key, (response.content, dict(response.headers)), CACHE_SECONDS)
        return get_conditional_response(request, etag=response.get("ETag"), response=response) or response

    return answer


def _shared_key(request: HttpRequest, game_id: int) -> str | None:
    """Where the page is cached, or None if this reader's page is not everyone's."""
    if settings.SESSION_COOKIE_NAME in request.COOKIES or CookieStorage.cookie_name in request.COOKIES:
        return None
    # Read before the page is made, so a page is never older than its key.
    edition = by_hand.edition(game_id)
    return f"page:{edition}:{request.path}" if edition else None
