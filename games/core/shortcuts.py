"""Finding the game or the club, and the person, that a request is about."""

import secrets

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.core.permissions import is_invited, may_read, may_read_club
from games.models import Club, Game, Guest, Occupant, Person
from nomicweb.players.models import User

INVITATION = "invitation"
GUEST_KEY = "guest"
"""Where the session keeps the key that holds its practice games."""


def person_of(request: HttpRequest, game: Game) -> Person | None:
    if game.is_practice:
        return guest_of(request)
    return request.user if isinstance(request.user, User) else None


def guest_of(request: HttpRequest) -> Guest | None:
    """Whoever holds the reader's practice games: their account if they have one, or else their session."""
    key = request.session.get(GUEST_KEY)
    if not isinstance(request.user, User):
        return Guest(key) if key else None
    guest = Guest.for_account(request.user)
    if key:
        Occupant.objects.filter(kind=Occupant.Kind.GUEST, guest_key=key).update(guest_key=guest.key)
        del request.session[GUEST_KEY]
    return guest


def admit_guest(request: HttpRequest) -> Guest:
    return guest_of(request) or Guest(request.session.setdefault(GUEST_KEY, secrets.token_hex(16)))


def invitation_of(request: HttpRequest) -> str:
    brought = (
        request.POST.get(INVITATION) or request.GET.get(INVITATION) or request.COOKIES.get(INVITATION, "")
    )
    return brought.strip()


def remember_invitation(request: HttpRequest, to: Game | Club, response: HttpResponse) -> None:
    """So that whoever followed the link to an unlisted game or club can read the rest of its pages."""
    if to.is_unlisted and is_invited(to, invitation_of(request)):
        secure, path = settings.SESSION_COOKIE_SECURE, to.get_absolute_url()
        age = settings.SESSION_COOKIE_AGE
        response.set_cookie(
            INVITATION, to.invitation, age, path=path, secure=secure, httponly=True, samesite="Lax"
        )


def readable_game(request: HttpRequest, game_id: int) -> Game:
    row = get_object_or_404(Game.objects.select_related("turn"), pk=game_id)
    if not may_read(person_of(request, row), row, invitation_of(request)):
        raise Http404
    return row


def real_game(request: HttpRequest, game_id: int) -> Game:
    row = readable_game(request, game_id)
    if row.is_practice:
        raise Http404
    return row


def started_game(request: HttpRequest, game_id: int) -> Game:
    row = readable_game(request, game_id)
    if row.status == Game.Status.OPEN:
        raise Http404
    return row


def readable_club(request: HttpRequest, club_id: int) -> Club:
    """An unlisted club answers an outsider as one that does not exist would."""
    row = get_object_or_404(Club, pk=club_id)
    if not may_read_club(request.user, row, invitation_of(request)):
        raise Http404
    return row
