from django.http import HttpRequest

from games.accounts.actions import adopt_guest
from games.core.shortcuts import guest_of
from nomicweb.players import guests
from nomicweb.players.models import User


def bring_seats_along(request: HttpRequest, user: User, **_: object) -> None:
    """On signing up or in, a visitor keeps the seats and practice games that they had without an account."""
    if guest := guests.guest_account_of(request):
        adopt_guest(guest, user)
    request.session.pop(guests.GUEST_ACCOUNT, None)
    if hasattr(request, "user"):
        guest_of(request)
