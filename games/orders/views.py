"""Requests to the order page. Whatever is refused comes back as it was typed."""

import logging

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views import csrf
from django.views.decorators.http import require_http_methods, require_POST

from games.boards import board_for
from games.core.errors import Busy, Forbidden, Refused
from games.core.responses import private, status_of
from games.models import Game
from games.orders import post_handlers, unsent
from games.orders.context import seat_context_for
from games.orders.page import render_page, typed_text
from nomicweb.ops import limits

logger = logging.getLogger(__name__)

WRITE_FAILED = "The site could not write to its database. Check what is on file, and send the rest again."


@require_http_methods(["GET", "HEAD", "POST"])
@private
def page(request: HttpRequest, game_id: int) -> HttpResponse:
    try:
        return _page(request, game_id)
    except DatabaseError:
        if request.method != "POST":
            raise
        logger.exception("An order page could not save its form")
        return _give_back(request, Busy(WRITE_FAILED), game_id)


def _page(request: HttpRequest, game_id: int) -> HttpResponse:
    posting = request.method == "POST"
    kept, was_signed_out = (None, False) if posting else unsent.take(request)
    draft = request.POST if posting else kept or request.GET
    try:
        seat_context = seat_context_for(request, game_id, draft)
    except Forbidden as refusal:
        return _without_a_seat(request, game_id, draft if posting else kept, refusal)
    if seat_context.row.status == Game.Status.OPEN:
        return redirect(seat_context.row)
    if was_signed_out:
        return render_page(
            request, seat_context, Refused("You had been signed out. Check it and send it again.")
        )
    try:
        if "step" in draft or "order" in request.GET:
            limits.PLANNING.spend(request)
        if not posting or "step" in draft:
            return render_page(request, seat_context)
        left = unsent.left_over(seat_context)
        address = post_handlers.send(request, seat_context)
    except (Refused, limits.TooOften) as refusal:
        return _refuse(request, game_id, refusal)
    if left and not unsent.keep(request, left):
        return render_page(request, seat_context_for(request, game_id, left))
    return redirect(address)


def _give_back(request: HttpRequest, refusal: Refused, game_id: int) -> HttpResponse:
    """All that was posted, on a page that reads neither the database nor the session."""
    posted = request.POST
    order = posted.get("order") or " + ".join(filter(None, map(posted.get, ("pick", "option", "extra"))))
    context = {"refusal": refusal, "typed": typed_text(posted, order), "game_id": game_id}
    return HttpResponse(render_to_string("games/orders/not_saved.html", context), status=status_of(refusal))


@require_POST
@private
def part(request: HttpRequest, game_id: int) -> HttpResponse:
    """Whatever a board serves to its own scripts."""
    try:
        seat_context = seat_context_for(request, game_id, request.POST)
    except Forbidden:
        raise Http404 from None
    if seat_context.row.status == Game.Status.OPEN:
        raise Http404
    try:
        limits.PLANNING.spend(request)
    except limits.TooOften as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=429)
    return seat_context.board.order_part(request, seat_context.form_context)


@private
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in again spoils the forms in other tabs. An order page gives back what was typed."""
    match = request.resolver_match
    if match and match.view_name == "games:orders" and request.user.is_authenticated:
        if not unsent.is_author(request, request.POST):
            return csrf.csrf_failure(request, reason)
        refusal = Forbidden("That form was out of date. If you meant to send it, check it and send it again.")
        return _refuse(request, match.kwargs["game_id"], refusal)
    return csrf.csrf_failure(request, reason)


def _refuse(request: HttpRequest, game_id: int, refusal: Exception) -> HttpResponse:
    """The page as the game stands now, which may not be as it stood a moment ago."""
    try:
        seat_context = seat_context_for(request, game_id, request.POST)
    except Forbidden as unseated:
        return _without_a_seat(request, game_id, request.POST, unseated)
    if seat_context.row.status == Game.Status.OPEN:
        return redirect(seat_context.row)
    response = render_page(request, seat_context, refusal)
    response.status_code = status_of(refusal)
    return response


def _without_a_seat(
    request: HttpRequest, game_id: int, typed: QueryDict | None, refusal: Forbidden
) -> HttpResponse:
    if not request.user.is_authenticated:
        if typed:
            try:
                limits.MESSAGES.spend(request)
                is_kept = unsent.keep(request, typed, signed_out=True)
            except limits.TooOften:
                is_kept = False
            if not is_kept:
                return _give_back(request, Forbidden("You are signed out, so nothing was sent."), game_id)
            messages.warning(request, "You are signed out, so nothing was sent. Sign in to get it back.")
        return redirect_to_login(request.path if typed else request.get_full_path())
    if not typed:
        messages.info(request, str(refusal))
        return redirect("games:detail", game_id)
    order = board_for(Game.objects.get(pk=game_id).info).order_text(typed)
    context = {"game_id": game_id, "refusal": refusal, "typed": typed_text(typed, order)}
    return render(request, "games/orders/no_seat.html", context, status=403)
