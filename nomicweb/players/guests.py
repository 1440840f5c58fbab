"""Guest accounts, for a friend who sits down with only a pseudonym.

A guest is `request.user` everywhere but on the pages for signing up and in, and in the admin. There they
are a stranger, whose session carries on when they sign in, so that their seats can follow them.
"""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from nomicweb.players.models import DOUBLE_CLICK, User

View = Callable[..., HttpResponse]
GUEST_ACCOUNT = "guest_account"


def middleware(get_response: View) -> View:
    def with_guest(request: HttpRequest) -> HttpResponse:
        has_session = settings.SESSION_COOKIE_NAME in request.COOKIES
        if has_session and not request.path.startswith(("/accounts/", "/admin/")):
            request.user = guest_account_of(request) or request.user
        return get_response(request)

    return with_guest


def guest_account_of(request: HttpRequest) -> User | None:
    pk = request.session.get(GUEST_ACCOUNT)
    return User.objects.filter(pk=pk, is_guest=True, is_active=True).first() if pk else None


def admit(request: HttpRequest, time_zone: str) -> User:
    """Give a stranger a guest account. Both halves of a double click get the same one."""
    browser = salted_hmac(GUEST_ACCOUNT, request.META.get("CSRF_COOKIE") or secrets.token_hex()).hexdigest()
    fields = {"is_guest": True, "time_zone": time_zone, "password": make_password(None)}
    # Nobody can sign up under a name with a space in it.
    guest, _ = User.objects.get_or_create(username=f"Guest {browser[:20]}", defaults=fields)
    if guest.date_joined < timezone.now() - DOUBLE_CLICK:
        guest = User.objects.create(username=f"Guest {secrets.token_hex(10)}", **fields)
    enter_as(request, guest)
    return guest


def enter_as(request: HttpRequest, guest: User) -> None:
    if request.session.get(GUEST_ACCOUNT) != guest.pk:
        request.session.cycle_key()
    request.session[GUEST_ACCOUNT], request.user = guest.pk, guest


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def account_required(view: View) -> View:
    """As `login_required`, and a guest too must first sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (
            view(request, **arguments) if has_account(request) else redirect_to_login(request.get_full_path())
        )

    return guarded
