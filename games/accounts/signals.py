from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.actions import adopt_guest
from games.core.shortcuts import guest_of
from nomicweb.players import guests
from nomicweb.players.models import DOUBLE_CLICK, User


def bring_seats_along(request: HttpRequest, user: User, **_: object) -> None:
    """On signing up or in, a visitor keeps the seats and practice games that they had without an account."""
    guest = guests.guest_account_of(request)
    if guest and guest.postal_address and user.date_joined < timezone.now() - DOUBLE_CLICK:
        # It may be someone else's account, on a computer that they share.
        messages.info(
            request, "To add your postal seats to this account, follow the link in any of their letters."
        )
    elif guest:
        adopt_guest(guest, user)
    request.session.pop(guests.GUEST_ACCOUNT, None)
    if hasattr(request, "user"):
        guest_of(request)
