"""Finding the game and the person that a request is about."""

import secrets

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.core.permissions import may_read
from games.models import Game, Guest, Person
from nomicweb.players.models import User

GUEST_KEY = "guest"
"""Where the session keeps the key that holds its practice games."""


def person_of(request: HttpRequest, game: Game) -> Person | None:
    if game.is_practice:
        return guest_of(request)
    return request.user if isinstance(request.user, User) else None


def guest_of(request: HttpRequest) -> Guest | None:
    key = request.session.get(GUEST_KEY)
    return Guest(key) if key else None


def admit_guest(request: HttpRequest) -> Guest:
    return Guest(request.session.setdefault(GUEST_KEY, secrets.token_hex(16)))


def readable_game(request: HttpRequest, game_id: int) -> Game:
    row = get_object_or_404(Game.objects.select_related("turn"), pk=game_id)
    if not may_read(person_of(request, row), row):
        raise Http404
    return row


def started_game(request: HttpRequest, game_id: int) -> Game:
    row = readable_game(request, game_id)
    if row.status == Game.Status.OPEN:
        raise Http404
    return row
