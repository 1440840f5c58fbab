"""Who is asking, how often, and which games they may see."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import HttpError
from ninja.security import HttpBearer

from games.core.errors import Forbidden
from games.core.permissions import may_read
from games.models import Game, Occupant, Seat
from nomicweb.ops import limits
from nomicweb.players.models import Token, User, digest_of

LARGEST_BODY = 200_000
NO_TOKEN = "Send a token from your account page, as the header “Authorization: Bearer TOKEN”."


def anyone(request: HttpRequest) -> User | AnonymousUser:
    """Identify and count a request. Cookies are ignored, so no other site can forge one."""
    header = request.headers.get("Authorization", "")
    request.user = _bearer(header) or AnonymousUser()
    limits.API.spend(request)
    if header and not request.user.is_authenticated:
        raise HttpError(401, f"That token is unknown or revoked. {NO_TOKEN}")
    if len(request.body) > LARGEST_BODY:
        raise RequestDataTooBig
    return request.user


class PersonalToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> User:
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = anyone(request)
        if not isinstance(user, User):
            raise HttpError(401, NO_TOKEN)
        return user


def _bearer(header: str) -> User | None:
    words = header.split()
    if len(words) != 2 or words[0].lower() != "bearer":
        return None
    token = (
        Token.objects.select_related("user").filter(digest=digest_of(words[1]), user__is_active=True).first()
    )
    if token is None:
        return None
    now = timezone.now()
    # To the hour, so that reading is not a write each time.
    if token.used_at is None or now - token.used_at > timedelta(hours=1):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.user


def readable_game(request: HttpRequest, game_id: int, invitation: str = "") -> Game:
    game = Game.objects.select_related("turn").filter(pk=game_id).first()
    user = request.user if isinstance(request.user, User) else None
    if game is None or not may_read(user, game, invitation or request.GET.get("invitation", "")):
        raise HttpError(404, "There is no such game.")
    return game


def own_seat(request: HttpRequest, game: Game) -> tuple[Seat, Occupant]:
    seat = game.seats.filter(occupant__user=request.user.pk).select_related("occupant").first()
    if seat is None or seat.occupant is None:
        raise Forbidden("You have no seat in this game.")
    return seat, seat.occupant
