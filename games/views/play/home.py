"""A player's home page: what is due, and when."""

from datetime import UTC, datetime

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import personal
from games.actions import practice
from games.models import Application, Game, Seat
from games.views import access
from games.views.play.answers import private
from nomicweb.players.models import User

MOST_FINISHED = 10
NEVER = datetime.max.replace(tzinfo=UTC)


@require_safe
@private
@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    theirs = Seat.objects.filter(occupant__user=user).select_related("game__turn")
    finished = theirs.filter(game__status=Game.Status.FINISHED).order_by("-game__finished_at")
    seats = sorted(theirs.exclude(game__status=Game.Status.FINISHED), key=_deadline)
    playing = [seat for seat in seats if seat.game.turn]
    offers = Seat.objects.filter(on_offer=True, game__standbys__user=user).select_related("game")
    guest = access.guest_of(request)
    faults = personal.illegal_orders(playing)
    due = [seat for seat in playing if seat.duty == Seat.Duty.AWAITED or seat.pk in faults]
    context = {
        "due": [(seat, _actor(seat), faults.get(seat.pk)) for seat in due],
        "in_hand": [(seat, _actor(seat)) for seat in playing if seat not in due],
        "waiting_lists": [seat for seat in seats if not seat.game.turn],
        "finished": list(finished[:MOST_FINISHED]),
        "offers": list(offers),
        "consents": _consents_wanted(playing),
        "standbys": list(Game.objects.filter(standbys__user=user).exclude(status=Game.Status.FINISHED)),
        "applications": list(user.applications.select_related("game")),
        "practice_games": list(practice.games_of(guest)) if guest else [],
    }
    return render(request, "games/player/home.html", context)


def _deadline(seat: Seat) -> datetime:
    return (seat.game.turn and seat.game.turn.deadline) or NEVER


def _actor(seat: Seat) -> str | None:
    return seat.game.turn.actor_of(seat.name) if seat.game.turn else None


def _consents_wanted(seats: list[Seat]) -> list[Application]:
    asking = Application.objects.filter(game__in=[seat.game_id for seat in seats]).select_related("game")
    return [each for each in asking.exclude(consents__in=seats) if each.game.admission == "by consent"]
