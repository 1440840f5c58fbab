"""The order page: the host's frame round a game's own board."""

import logging
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views import csrf
from django.views.decorators.http import require_http_methods, require_safe

from games.core.errors import BadOrder, Busy, Forbidden, Refused
from games.core.published import PublicGame
from games.core.responses import private, status_of
from games.correspondence.forms import MessageForm, PressForm
from games.engine.protocol import Standing
from games.models import Game, Message
from games.orders import post_handlers, unsent
from games.orders.context import SeatContext, board_hook, seat_context_for
from games.waiting_orders import forms
from nomicweb.ops import limits

logger = logging.getLogger(__name__)

PLANNING = limits.Limit(240, "steps on the map", limits.MINUTE)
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
        return _show(request, seat_context, Refused("You had been signed out. Check it and send it again."))
    try:
        if "step" in draft or "order" in request.GET:
            PLANNING.spend(request)
        if not posting or "step" in draft:
            return _show(request, seat_context)
        left = unsent.left_over(seat_context)
        address = post_handlers.send(request, seat_context)
    except (Refused, limits.TooOften) as refusal:
        return _refuse(request, game_id, refusal)
    if left and not unsent.keep(request, left):
        return _show(request, seat_context_for(request, game_id, left))
    return redirect(address)


def _give_back(request: HttpRequest, refusal: Refused, game_id: int) -> HttpResponse:
    """All that was posted, on a page that reads neither the database nor the session."""
    posted = request.POST
    order = posted.get("order") or " + ".join(filter(None, map(posted.get, ("pick", "option", "extra"))))
    context = {"refusal": refusal, "typed": _typed(posted, order), "game_id": game_id}
    return HttpResponse(render_to_string("games/orders/not_saved.html", context), status=status_of(refusal))


@require_safe
@private
def part(request: HttpRequest, game_id: int) -> HttpResponse:
    """Whatever a board serves to its own scripts."""
    try:
        seat_context = seat_context_for(request, game_id, request.GET)
    except Forbidden:
        raise Http404 from None
    answer = seat_context.hook("order_part")
    if answer is None or seat_context.row.status == Game.Status.OPEN:
        raise Http404
    try:
        PLANNING.spend(request)
    except limits.TooOften as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=429)
    response: HttpResponse = answer(request, seat_context.form_context)
    return response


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
    response = _show(request, seat_context, refusal)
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
    order = board_hook(Game.objects.get(pk=game_id), "order_text")(typed)
    context = {"game_id": game_id, "refusal": refusal, "typed": _typed(typed, order)}
    return render(request, "games/orders/no_seat.html", context, status=403)


def _show(request: HttpRequest, seat_context: SeatContext, refusal: Exception | None = None) -> HttpResponse:
    row, form_context = seat_context.row, seat_context.form_context
    board = seat_context.hook("order_context")(form_context) if row.turn else {}
    context = {
        "form_context": form_context,
        "game": form_context.game,
        "seat": seat_context.seat,
        "is_late": bool(row.turn and row.turn.is_late(timezone.now())),
        "due": form_context.plan.get(row.turn.number) if row.turn else None,
        "is_out": any(line.out and line.player == form_context.player for line in _lines(form_context.game)),
        "has_draft": "author" in seat_context.draft,
        "ready": _is_ready(seat_context),
        **(_practice(seat_context) if row.is_practice else _post(seat_context, board.get("turn_notes", {}))),
        **(_refusal(seat_context, refusal) if refusal else {}),
    }
    return render(request, "games/orders/orders.html", board | context)


def _lines(game: PublicGame) -> tuple[Standing, ...]:
    return game.standings.rows if game.standings else ()


def _is_ready(seat_context: SeatContext) -> bool:
    if "revision" in seat_context.draft:
        return "ready" in seat_context.draft
    on_file = seat_context.form_context.on_file
    return on_file.order.ready if on_file else not seat_context.row.info.simultaneous


def _practice(seat_context: SeatContext) -> dict[str, Any]:
    names = {seat.name for seat in seat_context.seats}
    recent = seat_context.form_context.recent
    theirs = [report.number for report in recent if names & set(report.to_play.values())]
    if recent and not theirs:  # They are out, and the computers have played on.
        played = seat_context.row.orders.filter(
            occupant=seat_context.occupant, turn_number__lte=seat_context.row.turns_played
        )
        theirs = list(played.values_list("turn_number", flat=True))
    return {
        "computers_to_play": seat_context.computers_to_play,
        "is_sandbox": len(names) > 1,
        "last_turn": max(theirs, default=None),
    }


def _post(seat_context: SeatContext, notes: dict[int, str]) -> dict[str, Any]:
    """The parts that only a real game has."""
    draft, form_context = seat_context.draft, seat_context.form_context
    letters = seat_context.messages()
    return {
        **_receipt(seat_context),
        "schedule": [
            {"number": number, "note": notes.get(number), "filed": form_context.plan.get(number)}
            for number in _open_to_orders(seat_context)
        ],
        "waiting": forms.list_context(seat_context),
        "press_form": PressForm(seat_context.row, post_handlers.letter_in(draft)),
        "held_press": seat_context.held_press(),
        "gm_form": MessageForm("gm", "Write to the GM", draft),
        "gm_messages": [each for each in letters if each.channel != Message.Channel.TEAM],
        "team_form": MessageForm("team", "Write to your team", draft),
        "team_messages": [each for each in letters if each.channel == Message.Channel.TEAM],
    }


def _open_to_orders(seat_context: SeatContext) -> range:
    form_context, turn = seat_context.form_context, seat_context.row.turn
    if turn is None or form_context.actor is None:
        return range(0)
    return range(turn.number, turn.number + form_context.rules.turns_ahead(form_context.state) + 1)


def _receipt(seat_context: SeatContext) -> dict[str, Any]:
    """The order whose receipt was asked for, and what has become of it."""
    asked = seat_context.draft.get("receipt")
    order = next((order for order in seat_context.orders if order.receipt == asked), None)
    if order is None:
        return {}
    later = any(
        other.turn_number == order.turn_number and other.pk > order.pk for other in seat_context.orders
    )
    return {
        "receipt": order,
        "replaced": later,
        "played": order.turn_number <= seat_context.row.turns_played,
        "standing_order": seat_context.form_context.plan.get(order.turn_number),
    }


def _refusal(seat_context: SeatContext, refusal: Exception) -> dict[str, Any]:
    draft = seat_context.draft
    is_order = post_handlers.action_in(draft) == "order"
    text = seat_context.hook("order_text")(draft) if is_order else ""
    context = {"refusal": refusal, "refused_order": text, "typed": _typed(draft, text)}
    if isinstance(refusal, BadOrder):
        context |= {"fault": refusal.error, "fine": seat_context.hook("fine")(seat_context.form_context)}
    return context


def _typed(draft: QueryDict, order: str) -> list[tuple[str, str]]:
    """Everything written, to be shown back even if the form that it came from has gone."""
    listed = [
        f"{choice.text} (if {choice.piece} is at {choice.station})" if choice.piece else choice.text
        for choice in forms.posted_choices(draft)
    ]
    parts = [
        ("Order", order),
        ("List", "\n".join(listed)),
        *((name.capitalize(), draft.get(name, "")) for name in ("press", "dateline", "message")),
        ("To the team", draft.get("team_message", "")),
        ("To the GM", draft.get("gm_message", "")),
    ]
    return [(label, text) for label, text in parts if text.strip()]
