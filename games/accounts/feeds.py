"""The feed of a player's deadlines."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from nomicweb.players.models import User


@require_safe
@never_cache
def feed(request: HttpRequest, key: str) -> HttpResponse:
    """Calendar programs cannot sign in, so the secret is in the address."""
    user = get_object_or_404(User, calendar_key=key, is_active=True)
    from games.accounts import ical  # Late, to spare 3 MB on a site where nobody has a calendar.

    return HttpResponse(ical.deadlines(user), content_type="text/calendar; charset=utf-8")
