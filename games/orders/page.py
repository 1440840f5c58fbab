"""Drawing the order page: the host's frame round a game's own board."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone

from games import computers
from games.core.errors import BadOrder
from games.core.permissions import GM_CHANNELS
from games.core.private import PrivateMessage, private_order
from games.correspondence.queries import latest_messages
from games.engine.errors import OrderError
from games.engine.ranked import write_list
from games.live.queries import follow
from games.models.press import DATELINE_LIMIT, MESSAGE_LIMIT, PRESS_LIMIT, TALK_LIMIT
from games.orders import post_handlers
from games.orders.context import SeatContext
from games.practice import tutorials
from games.practice.forms import same_choices
from games.reports.queries import turning_points
from games.seats.panel import table_context
from games.waiting_orders import forms

SEAT_FIELDS = ("name", "team", "duty", "on_offer", "waiting_faults", "occupant_id")
LIMITS = {
    "press": f"{PRESS_LIMIT:,}",
    "dateline": DATELINE_LIMIT,
    "message": f"{MESSAGE_LIMIT:,}",
    "talk": TALK_LIMIT,
}


def render_page(
    request: HttpRequest, seat_context: SeatContext, refusal: Exception | None = None
) -> HttpResponse:
    live = follow(request, seat_context.row, shows_messages=True)
    row, form_context = seat_context.row, seat_context.form_context
    due = form_context.plan.get(row.turn.number) if row.turn else None
    board = (
        seat_context.board.order_context(form_context) if row.turn or seat_context.board.fills_screen else {}
    )
    context = {
        "live": live,
        "your_turn": bool(form_context.actor and (due is None or due.error)),
        "form_context": form_context,
        "game": form_context.game,
        "seat": {name: getattr(seat_context.seat, name) for name in SEAT_FIELDS},
        "is_late": bool(row.turn and row.turn.is_late(timezone.now())),
        "due": due,
        "is_out": seat_context.is_out,
        "has_draft": "author" in seat_context.draft,
        "ready": _is_ready(seat_context),
        "turning_points": turning_points(row),
        **(
            _practice(seat_context)
            if row.is_practice
            else _real_game(seat_context, board.get("turn_notes", {}))
        ),
        **(_refusal(seat_context, refusal) if refusal else {}),
    }
    return render(request, "games/orders/orders.html", board | context)


def _is_ready(seat_context: SeatContext) -> bool:
    if "revision" in seat_context.draft:
        return "ready" in seat_context.draft
    on_file = seat_context.form_context.on_file
    return (
        on_file.order.ready
        if on_file
        else seat_context.row.run_by_players or not seat_context.row.info.simultaneous
    )


def _practice(seat_context: SeatContext) -> dict[str, Any]:
    names = {seat.name for seat in seat_context.seats}
    recent, turn = seat_context.form_context.recent, seat_context.row.turn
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
        "coaching": _coaching(seat_context),
        "awaits_hint": bool(turn and turn.wants_hint and seat_context.form_context.actor),
        "has_hint": "hinted" in seat_context.draft,
        "same_choices": same_choices(seat_context.row),
    }


def _coaching(seat_context: SeatContext) -> str:
    """The guide's words, or else the reason for a hint."""
    view, order = seat_context.form_context, seat_context.draft.get("order", "")
    guidance = tutorials.guidance(seat_context.row, view.rules, view.state, view.actor)
    if view.actor and "hinted" in seat_context.draft and guidance in ("", tutorials.OFF_THE_PATH):
        with suppress(OrderError):  # Another tab has played since.
            return f"Hint, not yet sent. {computers.explain(view.rules, view.state, view.actor, order)}"
    return guidance


def _real_game(seat_context: SeatContext, notes: dict[int, str]) -> dict[str, Any]:
    """The parts that only a real game has."""
    draft, form_context = seat_context.draft, seat_context.form_context
    return {
        **_receipt(seat_context),
        "schedule": [
            {"number": number, "note": notes.get(number), "filed": form_context.plan.get(number)}
            for number in _open_to_orders(seat_context)
        ],
        "waiting": forms.list_context(seat_context),
        "round_list": forms.round_context(seat_context),
        "limits": LIMITS,
        "press_draft": post_handlers.letter_in(draft),
        "held_press": seat_context.held_press(),
        **_messages(seat_context),
        **table_context(seat_context.row, form_context.game, seat_context.seat),
    }


def _messages(seat_context: SeatContext) -> dict[str, Any]:
    draft, row, occupant = seat_context.draft, seat_context.row, seat_context.occupant
    lines: dict[str, list[PrivateMessage]] = {channel: [] for channel in post_handlers.CHANNELS}
    for message in latest_messages(occupant, seat_context.seat.team):
        lines["gm" if message.channel in GM_CHANNELS else message.channel].append(message)
    muted = row.seats.filter(occupant__in=occupant.muted).values_list("name", flat=True)
    return {
        "lines": lines,
        "drafts": {channel: post_handlers.message_in(draft, channel) for channel in lines},
        "letter_to": draft.get("letter_to", ""),
        "others": [
            seat.name
            for seat in seat_context.form_context.game.seats
            if seat.kind == "player" and seat.name != seat_context.seat.name
        ],
        "muted": list(muted) if occupant.muted else [],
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
    played = order.turn_number <= seat_context.row.turns_played
    return {
        "receipt": private_order(order),
        "replaced": later,
        "played": played,
        # A board that has drawn the move says more than its receipt, and needs the room.
        "receipt_last": played and seat_context.board.fills_screen and not seat_context.row.info.simultaneous,
        "standing_order": seat_context.form_context.plan.get(order.turn_number),
    }


def _refusal(seat_context: SeatContext, refusal: Exception) -> dict[str, Any]:
    draft = seat_context.draft
    is_order = post_handlers.action_in(draft) == "order"
    text = forms.posted_order(seat_context.row.info, draft) if is_order else ""
    context = {"refusal": refusal, "refused_order": text, "typed": typed_text(draft, text)}
    if isinstance(refusal, BadOrder):
        context |= {"fault": refusal.error, "fine": seat_context.board.fine(seat_context.form_context)}
    return context


def typed_text(draft: QueryDict, order: str) -> list[tuple[str, str]]:
    """Everything written, to be shown back even if the form that it came from has gone."""
    listed = [
        f"{choice.text} (if {choice.piece} is at {choice.station})" if choice.piece else choice.text
        for choice in forms.posted_choices(draft)
    ]
    parts = [
        ("Order", "" if order == write_list(forms.posted_choices(draft)) else order),
        ("List", "\n".join(listed)),
        *((name.capitalize(), draft.get(name, "")) for name in ("press", "dateline", "message")),
        ("To the team", draft.get("team_message", "")),
        ("To the table", draft.get("table_message", "")),
        ("Letter", draft.get("letter_message", "")),
        ("To the GM", draft.get("gm_message", "")),
    ]
    return [(label, text) for label, text in parts if text.strip()]
