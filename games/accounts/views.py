"""A player's own pages: My games, their order history, their data, and closing their account."""

from datetime import UTC, datetime

import msgspec
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts import actions
from games.accounts.queries import personal_data
from games.ballots.queries import present_votes
from games.clubs.queries import clubs_of
from games.core.errors import Refused
from games.core.responses import number_in, page_of, private
from games.core.shortcuts import guest_of
from games.live.queries import follow
from games.models import Application, Ballot, Game, Seat
from games.orders.queries import order_rows, own_orders
from games.practice.queries import list_practice_games
from games.proposals.queries import awaiting_vote
from games.seats.queries import seat_summaries
from nomicweb.ops import limits
from nomicweb.players.forms import PasswordCheckForm
from nomicweb.players.guests import account_required
from nomicweb.players.models import User
from nomicweb.players.views import account_of, mail_trouble

MOST_FINISHED = 10
NEVER = datetime.max.replace(tzinfo=UTC)

PAGE = 50


@require_safe
@private
@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    live = follow(request, None)
    theirs = Seat.objects.filter(occupant__user=user).select_related("game__turn")
    finished = theirs.filter(game__status=Game.Status.FINISHED).order_by("-game__finished_at")
    current = list(theirs.exclude(game__status=Game.Status.FINISHED))
    seats = sorted(seat_summaries(current), key=lambda seat: seat.deadline or NEVER)
    offers = Seat.objects.filter(on_offer=True, game__standbys__user=user)
    standing_by = Game.objects.filter(standbys__user=user).exclude(status=Game.Status.FINISHED)
    due = [seat for seat in seats if seat.turn and seat.is_due]
    votes = present_votes().filter(voter__user=user, is_yes=None, ballot__status=Ballot.Status.OPEN)
    context = {
        "live": live,
        "your_turn": bool(due),
        "mail_trouble": mail_trouble(user),
        "due": due,
        "votes": list(votes.values_list("ballot__text", "ballot__game", "ballot__game__title")),
        "club_votes": list(awaiting_vote(user).values_list("club", "number", "title", "club__name")),
        "clubs": list(clubs_of(user).values_list("pk", "name")),
        "in_hand": [seat for seat in seats if seat.turn and not seat.is_due],
        "waiting_lists": [seat for seat in seats if not seat.turn],
        "finished": seat_summaries(list(finished[:MOST_FINISHED])),
        "offers": list(offers.values_list("name", "game", "game__title")),
        "consents": _consents_wanted(current),
        "standbys": list(standing_by.values_list("pk", "title")),
        "applications": list(user.applications.values_list("name", "game", "game__title")),
        "practice_games": list_practice_games(guest_of(request)),
    }
    return render(request, "games/accounts/home.html", context)


@require_safe
@never_cache
@login_required
def order_history(request: HttpRequest) -> HttpResponse:
    rows = order_rows(account_of(request))
    if (game_id := number_in(request.GET, "game")) is not None:
        rows = rows.filter(game=game_id)
    page = page_of(request, rows, PAGE, own_orders)
    context = {"page": page, "orders": page.object_list, "one_game": game_id is not None}
    return render(request, "games/accounts/history.html", context)


@require_safe
@never_cache
@login_required
def my_data(request: HttpRequest) -> HttpResponse:
    try:
        limits.DOWNLOADS.spend(request)
    except limits.TooOften as refusal:
        messages.error(request, str(refusal))
        return redirect("players:settings")
    return HttpResponse(
        msgspec.json.format(msgspec.json.encode(personal_data(account_of(request)))),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="nomicweb-data.json"'},
    )


@never_cache
@account_required
def close_account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = PasswordCheckForm(request, user)
    try:
        actions.check_may_close(user)
        if not form.is_valid():
            return render(
                request,
                "games/accounts/close.html",
                {"form": form, "titles": [game.title for game in actions.games_to_leave(user)]},
            )
        actions.close_account(user)
    except Refused as refusal:
        return render(request, "games/accounts/close.html", {"refusal": refusal})
    logout(request)
    messages.success(request, "Your account is closed. Thank you for playing.")
    return redirect("account_login")


def _consents_wanted(seats: list[Seat]) -> list[tuple[str, int, str]]:
    asking = Application.objects.filter(
        game__in=[seat.game_id for seat in seats], game__run_by_players=False
    ).select_related("game")
    waiting = (each for each in asking.exclude(consents__in=seats) if each.game.admission == "by consent")
    return [(each.name, each.game_id, each.game.title) for each in waiting]
