from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]


def reader_zone(get_response: View) -> View:
    """Show times in the reader's zone. It is on the account's own row, so it costs no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES or not request.user.is_authenticated:
            return get_response(request)
        with timezone.override(request.user.zone):
            return get_response(request)

    return middleware


def private_by_default(get_response: View) -> View:
    """A page made for someone with a session is theirs alone, unless its view says how it may be cached."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def no_nul_in_admin_queries(get_response: View) -> View:
    """Django's lists pass a search or filter straight to the database, and PostgreSQL fails on a NUL."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/") and "%00" in request.GET.urlencode():
            raise BadRequest("The query has a NUL character.")
        return get_response(request)

    return middleware
