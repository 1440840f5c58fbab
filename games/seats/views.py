"""Taking a seat and giving it up, from the panel on a game's page."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from games.core import published
from games.core.errors import Forbidden, Refused
from games.core.responses import incomplete, private, required_number, status_of
from games.core.shortcuts import real_game
from games.hosting import actions as hosting
from games.lobby import actions as lobby
from games.models import Game, Seat
from games.seats import actions, links
from games.seats.panel import seat_panel
from nomicweb.ops import limits
from nomicweb.players import guests
from nomicweb.players.guests import has_account
from nomicweb.players.models import User

KEPT_LIMIT = 100
"""Longer than any pseudonym, team or invitation, and short enough for an address."""


@require_http_methods(["GET", "HEAD", "POST"])
@private
def change(request: HttpRequest, game_id: int) -> HttpResponse:
    row, what = real_game(request, game_id), request.POST.get("do")
    back = _address(row, request.POST, "invitation")
    if request.method != "POST":
        return redirect(back)
    if not (has_account(request) or row.run_by_players):
        return redirect_to_login(_address(row, request.POST, "invitation", "pseudonym", "team"))
    try:
        limits.SEAT_CHANGES.spend(request)
        user = request.user if isinstance(request.user, User) else guests.admit(request, row.time_zone)
        if what == "rematch":
            return redirect("games:orders", hosting.rematch(row.pk, user).pk)
        if what not in CHANGES:
            raise incomplete()
        news = CHANGES[what](row, user, request.POST)
    except (Refused, limits.TooOften) as refusal:
        row = real_game(request, game_id)
        game = published.game(row)
        context = {"game": game, "refusal": refusal, **seat_panel(request, row, game)}
        return render(request, "games/seats/seat.html", context, status=status_of(refusal))
    messages.success(request, news)
    if not row.run_by_players:
        is_due = row.seats.filter(occupant__user=user, duty=Seat.Duty.AWAITED).exists()
        return redirect("games:orders", row.pk) if is_due else redirect(back)
    if _seat_name(row, user):
        return redirect("games:orders", row.pk)
    return redirect("games:home" if what == "leave" else back)


@require_http_methods(["GET", "HEAD", "POST"])
@private
def resign(request: HttpRequest, game_id: int) -> HttpResponse:
    row = real_game(request, game_id)
    if not isinstance(request.user, User):
        return redirect_to_login(request.path)
    seat = row.seats.filter(occupant__user=request.user).first()
    if seat is None or row.turn is None:
        return redirect(row)
    if request.method != "POST":
        return render(request, "games/seats/resign.html", {"game": published.game(row), "name": seat.name})
    try:
        actions.resign(row.pk, request.user)
    except Forbidden:
        pass  # A double click.
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(row)
    offered = row.seats.filter(pk=seat.pk, on_offer=True).exists()
    sequel = f", and {seat.name}’s seat is offered to the standbys" if offered else ""
    messages.success(request, f"You have resigned{sequel}.")
    return redirect(row)


@require_http_methods(["GET", "HEAD", "POST"])
@private
def claim(request: HttpRequest, game_id: int, key: str) -> HttpResponse:
    """A GET only asks, since mail programs follow links."""
    row = real_game(request, game_id)
    user = request.user if has_account(request) and isinstance(request.user, User) else None
    if user and row.seats.filter(occupant__user=user, occupant=links.row_named_by(key)).exists():
        return redirect("games:orders", row.pk)  # A double click, or the link followed again.
    occupant, refusal = links.claimable(row, key), None
    if request.method == "POST" and occupant and user:
        try:
            limits.SEAT_CHANGES.spend(request)
            messages.success(request, f"You are playing as {actions.claim_seat(row.pk, user, key).name}.")
            return redirect("games:orders", row.pk)
        except (Refused, limits.TooOften) as error:
            refusal = error
    context = {
        "game": published.game(row),
        "name": occupant and occupant.seat.name,
        "has_account": user is not None,
        "refusal": refusal,
    }
    status = status_of(refusal) if refusal else 200 if occupant else 404
    return render(request, "games/seats/claim.html", context, status=status)


def _address(row: Game, posted: QueryDict, *kept: str) -> str:
    """The game's page, whose panel fills its form in from the query string."""
    query = urlencode({name: posted.get(name, "")[:KEPT_LIMIT] for name in kept if posted.get(name)})
    return row.get_absolute_url() + (f"?{query}" if query else "")


def _join(row: Game, user: User, posted: QueryDict) -> str:
    try:
        lobby.join(
            row.pk,
            user,
            posted.get("pseudonym", ""),
            team=posted.get("team", ""),
            invitation=posted.get("invitation", ""),
        )
    except Refused:
        if not _seat_name(row, user):
            raise  # Otherwise it was a double click.
    return f"You are in the game as {_seat_name(row, user)}."


def _leave(row: Game, user: User, posted: QueryDict) -> str:
    try:
        lobby.leave(row.pk, user)
    except Refused:
        if _seat_name(row, user):
            raise
    return "You have left the waiting list."


def _team(row: Game, user: User, posted: QueryDict) -> str:
    team = posted.get("team", "")
    lobby.choose_team(row.pk, user, team)
    return f"You are in the {team} team." if team else "You will go wherever there is room."


def _stand_by(row: Game, user: User, posted: QueryDict) -> str:
    actions.stand_by(row.pk, user, invitation=posted.get("invitation", ""))
    return "You are a standby, and will be told if a seat falls free."


def _stand_down(row: Game, user: User, posted: QueryDict) -> str:
    actions.stand_down(row.pk, user)
    return "You are no longer a standby."


def _take(row: Game, user: User, posted: QueryDict) -> str:
    seat_id = required_number(posted, "seat")
    try:
        actions.take_seat(row.pk, user, seat_id, invitation=posted.get("invitation", ""))
    except Refused:
        if not row.seats.filter(pk=seat_id, occupant__user=user).exists():
            raise
    return f"You are now playing as {_seat_name(row, user)}."


def _apply(row: Game, user: User, posted: QueryDict) -> str:
    try:
        actions.apply_to_join(
            row.pk, user, posted.get("pseudonym", ""), invitation=posted.get("invitation", "")
        )
    except Refused:
        if not row.applications.filter(user=user).exists():
            raise
    return "You have asked to join, and will be told the answer."


def _withdraw(row: Game, user: User, posted: QueryDict) -> str:
    actions.withdraw_application(row.pk, user)
    return "You have withdrawn your request to join."


def _consent(row: Game, user: User, posted: QueryDict) -> str:
    actions.consent(row.pk, user, required_number(posted, "application"))
    return "Your consent is in the game’s log."


def _computers(row: Game, user: User, posted: QueryDict) -> str:
    hosting.fill_with_computers(row.pk, user)
    return "The game has started."


def _start(row: Game, user: User, posted: QueryDict) -> str:
    hosting.start_now(row.pk, user)
    return "The game has started."


def _seat_name(row: Game, user: User) -> str | None:
    return row.seats.filter(occupant__user=user).values_list("name", flat=True).first()


CHANGES: dict[str, Callable[[Game, User, QueryDict], str]] = {
    "join": _join,
    "leave": _leave,
    "team": _team,
    "stand_by": _stand_by,
    "stand_down": _stand_down,
    "take": _take,
    "apply": _apply,
    "withdraw": _withdraw,
    "consent": _consent,
    "computers": _computers,
    "start": _start,
}
