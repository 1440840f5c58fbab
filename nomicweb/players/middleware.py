from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.core.exceptions import BadRequest
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponse]
RENEWED = "renewed"


@receiver(user_logged_in)
def _note_the_day(request: HttpRequest, **_: object) -> None:
    request.session[RENEWED] = timezone.now().toordinal()


def renew_session(get_response: View) -> View:
    """Renew a session on its first page of each day, so that an active player stays signed in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_signed_in = settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated
        if (
            is_signed_in
            and request.method == "GET"
            and request.session.get(RENEWED) != timezone.now().toordinal()
        ):
            _note_the_day(request)
            try:
                request.session.save()
            except (DatabaseError, UpdateError):  # Pages can be read on a full disk.
                request.session.modified = False
        return get_response(request)

    return middleware


def reader_zone(get_response: View) -> View:
    """Show times in the reader's zone. It is on the account's own row, so it costs no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES or not request.user.is_authenticated:
            return get_response(request)
        with timezone.override(request.user.zone):
            return get_response(request)

    return middleware


def private_by_default(get_response: View) -> View:
    """A page for someone with a cookie or an invitation is theirs alone, unless its view says otherwise."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.COOKIES or "invitation" in request.GET:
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
