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

from games.actions.refusals import BadOrder, Busy, Forbidden, Refused
from games.engine.protocol import Standing
from games.models import Game, Message
from games.published import PublicGame
from games.views.play import sending, unsent, waiting
from games.views.play.answers import private, status_of
from games.views.play.forms import MessageForm, PressForm
from games.views.play.papers import Papers, board_hook, sit
from nomicweb import limits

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
        papers = sit(request, game_id, draft)
    except Forbidden as refusal:
        return _without_a_seat(request, game_id, draft if posting else kept, refusal)
    if papers.row.status == Game.Status.OPEN:
        return redirect(papers.row)
    if was_signed_out:
        return _show(request, papers, Refused("You had been signed out. Check it and send it again."))
    try:
        if "step" in draft or "order" in request.GET:
            PLANNING.spend(request)
        if not posting or "step" in draft:
            return _show(request, papers)
        left = unsent.left_over(papers)
        address = sending.send(request, papers)
    except (Refused, limits.TooOften) as refusal:
        return _refuse(request, game_id, refusal)
    if left and not unsent.keep(request, left):
        return _show(request, sit(request, game_id, left))
    return redirect(address)


def _give_back(request: HttpRequest, refusal: Refused, game_id: int) -> HttpResponse:
    """All that was posted, on a page that reads neither the database nor the session."""
    posted = request.POST
    order = posted.get("order") or " + ".join(filter(None, map(posted.get, ("pick", "option", "extra"))))
    context = {"refusal": refusal, "typed": _typed(posted, order), "game_id": game_id}
    return HttpResponse(render_to_string("games/player/not_saved.html", context), status=status_of(refusal))


@require_safe
@private
def part(request: HttpRequest, game_id: int) -> HttpResponse:
    """Whatever a board serves to its own scripts."""
    try:
        papers = sit(request, game_id, request.GET)
    except Forbidden:
        raise Http404 from None
    answer = papers.hook("order_part")
    if answer is None or papers.row.status == Game.Status.OPEN:
        raise Http404
    try:
        PLANNING.spend(request)
    except limits.TooOften as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=429)
    response: HttpResponse = answer(request, papers.sitting)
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
        papers = sit(request, game_id, request.POST)
    except Forbidden as unseated:
        return _without_a_seat(request, game_id, request.POST, unseated)
    if papers.row.status == Game.Status.OPEN:
        return redirect(papers.row)
    response = _show(request, papers, refusal)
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
    return render(request, "games/player/no_seat.html", context, status=403)


def _show(request: HttpRequest, papers: Papers, refusal: Exception | None = None) -> HttpResponse:
    row, sitting = papers.row, papers.sitting
    board = papers.hook("order_context")(sitting) if row.turn else {}
    context = {
        "sitting": sitting,
        "game": sitting.game,
        "seat": papers.seat,
        "is_late": bool(row.turn and row.turn.is_late(timezone.now())),
        "due": sitting.plan.get(row.turn.number) if row.turn else None,
        "is_out": any(line.out and line.player == sitting.player for line in _lines(sitting.game)),
        "has_draft": "author" in papers.draft,
        "ready": _is_ready(papers),
        **(_practice(papers) if row.is_practice else _post(papers, board.get("turn_notes", {}))),
        **(_refusal(papers, refusal) if refusal else {}),
    }
    return render(request, "games/player/orders.html", board | context)


def _lines(game: PublicGame) -> tuple[Standing, ...]:
    return game.standings.rows if game.standings else ()


def _is_ready(papers: Papers) -> bool:
    if "revision" in papers.draft:
        return "ready" in papers.draft
    on_file = papers.sitting.on_file
    return on_file.order.ready if on_file else not papers.row.info.simultaneous


def _practice(papers: Papers) -> dict[str, Any]:
    names = {seat.name for seat in papers.seats}
    recent = papers.sitting.recent
    theirs = [report.number for report in recent if names & set(report.to_play.values())]
    if recent and not theirs:  # They are out, and the computers have played on.
        played = papers.row.orders.filter(occupant=papers.occupant, turn_number__lte=papers.row.turns_played)
        theirs = list(played.values_list("turn_number", flat=True))
    return {
        "computers_to_play": papers.computers_to_play,
        "is_sandbox": len(names) > 1,
        "last_turn": max(theirs, default=None),
    }


def _post(papers: Papers, notes: dict[int, str]) -> dict[str, Any]:
    """The parts that only a real game has."""
    draft, sitting = papers.draft, papers.sitting
    letters = papers.messages()
    return {
        **_receipt(papers),
        "schedule": [
            {"number": number, "note": notes.get(number), "filed": sitting.plan.get(number)}
            for number in _open_to_orders(papers)
        ],
        "waiting": waiting.list_context(papers),
        "press_form": PressForm(papers.row, sending.letter_in(draft)),
        "held_press": papers.held_press(),
        "gm_form": MessageForm("gm", "Write to the GM", draft),
        "gm_messages": [each for each in letters if each.channel != Message.Channel.TEAM],
        "team_form": MessageForm("team", "Write to your team", draft),
        "team_messages": [each for each in letters if each.channel == Message.Channel.TEAM],
    }


def _open_to_orders(papers: Papers) -> range:
    sitting, turn = papers.sitting, papers.row.turn
    if turn is None or sitting.actor is None:
        return range(0)
    return range(turn.number, turn.number + sitting.rules.turns_ahead(sitting.state) + 1)


def _receipt(papers: Papers) -> dict[str, Any]:
    """The order whose receipt was asked for, and what has become of it."""
    asked = papers.draft.get("receipt")
    order = next((order for order in papers.orders if order.receipt == asked), None)
    if order is None:
        return {}
    later = any(other.turn_number == order.turn_number and other.pk > order.pk for other in papers.orders)
    return {
        "receipt": order,
        "replaced": later,
        "played": order.turn_number <= papers.row.turns_played,
        "standing_order": papers.sitting.plan.get(order.turn_number),
    }


def _refusal(papers: Papers, refusal: Exception) -> dict[str, Any]:
    draft = papers.draft
    is_order = sending.action_in(draft) == "order"
    text = papers.hook("order_text")(draft) if is_order else ""
    context = {"refusal": refusal, "refused_order": text, "typed": _typed(draft, text)}
    if isinstance(refusal, BadOrder):
        context |= {"fault": refusal.error, "fine": papers.hook("fine")(papers.sitting)}
    return context


def _typed(draft: QueryDict, order: str) -> list[tuple[str, str]]:
    """Everything written, to be shown back even if the form that it came from has gone."""
    listed = [
        f"{choice.text} (if {choice.piece} is at {choice.station})" if choice.piece else choice.text
        for choice in waiting.posted_choices(draft)
    ]
    parts = [
        ("Order", order),
        ("List", "\n".join(listed)),
        *((name.capitalize(), draft.get(name, "")) for name in ("press", "dateline", "message")),
        ("To the team", draft.get("team_message", "")),
        ("To the GM", draft.get("gm_message", "")),
    ]
    return [(label, text) for label, text in parts if text.strip()]
