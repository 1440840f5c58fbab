"""A player's own records: their order history, their data, and closing their account."""

import msgspec
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import personal
from games.actions import closing
from games.actions.refusals import Refused
from nomicweb import limits
from nomicweb.players.forms import PasswordCheckForm
from nomicweb.players.views import account_of

PAGE = 50


@require_safe
@never_cache
@login_required
def order_history(request: HttpRequest) -> HttpResponse:
    rows = personal.order_rows(account_of(request))
    game_id = request.GET.get("game", "")
    if one_game := game_id.isdecimal() and len(game_id) < 19:
        rows = rows.filter(game=int(game_id))
    page = Paginator(rows, PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "orders": personal.orders(page), "one_game": one_game}
    return render(request, "games/account/history.html", context)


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
        msgspec.json.format(msgspec.json.encode(personal.everything(account_of(request)))),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="nomicweb-data.json"'},
    )


@never_cache
@login_required
def close_account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = PasswordCheckForm(request, user)
    try:
        closing.check_may_close(user)
        if not form.is_valid():
            return render(
                request, "games/account/close.html", {"form": form, "games": closing.games_to_leave(user)}
            )
        closing.close_account(user)
    except Refused as refusal:
        return render(request, "games/account/close.html", {"refusal": refusal})
    logout(request)
    messages.success(request, "Your account is closed. Thank you for playing.")
    return redirect("account_login")
