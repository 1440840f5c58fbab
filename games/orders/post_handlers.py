"""What each form on the order page does. Each gives the address to go on to, or raises a refusal."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, QueryDict

from games.ballots import actions as ballots
from games.core.errors import Forbidden, Stale
from games.core.responses import incomplete, key_of, required_number
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.models import Ballot, Game, Guest, TurnRef
from games.moderation import actions as moderation
from games.orders import actions
from games.orders.context import SeatContext
from games.practice import actions as practice
from games.waiting_orders import actions as waiting_orders
from games.waiting_orders.forms import posted_choices, posted_order
from nomicweb.ops import arrivals, limits
from nomicweb.players.models import User

BUTTONS = {
    "alone": "press",
    "clear": "standing",
    "mark_ready": "ready",
    "press_id": "withdraw",
    "take_back": "take_back",
    **{name: name for name in ("propose", "vote_yes", "vote_no", "mute", "unmute", "report")},
}
"""The actions of the buttons that are not named `do`."""
CHANNELS = ("gm", "team", "table", "letter")


def send(request: HttpRequest, seat_context: SeatContext) -> str:
    what = action_in(request.POST)
    if what not in FORMS:
        raise incomplete()
    return request.path + FORMS[what](request, seat_context)


def action_in(posted: QueryDict) -> str:
    """Which button was pressed."""
    return next((action for name, action in BUTTONS.items() if name in posted), posted.get("do", "order"))


def letter_in(posted: QueryDict) -> PressDraft:
    return PressDraft(posted.get("press", ""), posted.get("dateline", ""), "anonymous" in posted)


def message_in(posted: QueryDict, channel: str) -> str:
    """A plain `message` is for the channel that `do` names."""
    return posted.get(f"{channel}_message", posted.get("message", "") if posted.get("do") == channel else "")


def _order(request: HttpRequest, seat_context: SeatContext) -> str:
    posted, row = request.POST, seat_context.row
    ref = TurnRef(required_number(posted, "turn"), required_number(posted, "revision"))
    text, planned = posted_order(row.info, posted), seat_context.board.order_text(posted)
    ready = row.is_practice or "ready" in posted
    letter = letter_in(posted) if posted.get("press", "").strip() and not row.is_practice else None
    # Insisting covers the order that was refused, and not another written since.
    insist = "insist" in posted and posted["insist"].split() == text.split()
    limits.ORDERS.spend(request)
    if letter:
        limits.PRESS.spend(request)
    order = actions.submit_order(
        row.pk,
        seat_context.person,
        ref,
        text,
        ready=ready,
        insist=insist,
        letter=letter,
        arrived_at=arrivals.arrived_at(request),
        key=key_of(posted),
    )
    if planned not in text:
        messages.warning(request, f"“{planned[:80]}” is not in your list, so it was not sent.")
    return "" if row.is_practice else f"?receipt={order.receipt}"


def _ready(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.ORDERS.spend(request)
    order = actions.mark_ready(seat_context.row.pk, seat_context.person, request.POST.get("mark_ready", ""))
    return f"?receipt={order.receipt}"


def _press(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.PRESS.spend(request)
    letter = correspondence.write_press(seat_context.row.pk, _account(seat_context), letter_in(request.POST))
    if letter.published_at:
        messages.success(request, "Your statement is published on the game’s page.")
    else:
        messages.success(request, "Your press is held for the next report. No order went with it.")
    return ""


def _withdraw(request: HttpRequest, seat_context: SeatContext) -> str:
    press_id = required_number(request.POST, "press_id")
    if seat_context.occupant.press.filter(pk=press_id).exists():
        correspondence.withdraw_press(seat_context.row.pk, seat_context.person, press_id)
    messages.success(request, "That press is withdrawn.")
    return ""


def _to_gm(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.MESSAGES.spend(request)
    correspondence.write_to_gm(seat_context.row.pk, _account(seat_context), message_in(request.POST, "gm"))
    return "#gm"


def _to_team(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.MESSAGES.spend(request)
    correspondence.write_to_team(
        seat_context.row.pk, _account(seat_context), message_in(request.POST, "team")
    )
    return "#team"


def _to_table(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.TALK.spend(request)
    correspondence.talk(seat_context.row.pk, _account(seat_context), message_in(request.POST, "table"))
    return "#talk"


def _letter(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.MESSAGES.spend(request)
    to, text = request.POST.get("letter_to", ""), message_in(request.POST, "letter")
    correspondence.write_letter(seat_context.row.pk, _account(seat_context), to, text)
    return "#letters"


def _mute(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.MESSAGES.spend(request)
    is_muted = "mute" in request.POST
    player = request.POST.get("mute" if is_muted else "unmute", "")
    moderation.mute(seat_context.row.pk, _account(seat_context), player, is_muted=is_muted)
    messages.success(request, f"{player} is muted, and is not told." if is_muted else f"{player} is unmuted.")
    return ""


def _report(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.MESSAGES.spend(request)
    moderation.complain(seat_context.row.pk, _account(seat_context), required_number(request.POST, "report"))
    messages.success(request, "That one message has been shown to the site’s owner.")
    return ""


def _propose(request: HttpRequest, seat_context: SeatContext) -> str:
    """The button has the turn, its revision, the question and any subject."""
    limits.VOTES.spend(request)
    if not (found := re.fullmatch(r"(\d{1,6}) (\d{1,6}) (\S+) ?(.*)", request.POST.get("propose", ""))):
        raise incomplete()
    ref = TurnRef(int(found[1]), int(found[2]))
    _say_result(
        request, ballots.propose(seat_context.row.pk, _account(seat_context), found[3], found[4], ref)
    )
    return ""


def _vote(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.VOTES.spend(request)
    is_yes = "vote_yes" in request.POST
    ballot_id = required_number(request.POST, "vote_yes" if is_yes else "vote_no")
    _say_result(request, ballots.vote(seat_context.row.pk, _account(seat_context), ballot_id, is_yes=is_yes))
    return ""


def _say_result(request: HttpRequest, ballot: Ballot) -> None:
    if ballot.status != Ballot.Status.OPEN:
        messages.info(request, f"“{ballot.text}” has {ballot.status}.")


def _standing(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.ORDERS.spend(request)
    choices = [] if "clear" in request.POST else posted_choices(request.POST)
    turns_taken = required_number(request.POST, "turns_taken")
    waiting_orders.save_waiting_orders(seat_context.row.pk, _account(seat_context), turns_taken, choices)
    return "#waiting"


def _hint(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.HINTS.spend(request)
    practice.ask_for_hint(seat_context.row.pk, _guest(seat_context))
    return ""


def _take_back(request: HttpRequest, seat_context: SeatContext) -> str:
    limits.ORDERS.spend(request)
    number = required_number(request.POST, "take_back" if "take_back" in request.POST else "turn")
    try:
        practice.take_back(seat_context.row.pk, _guest(seat_context), number)
    except Stale:
        if not Game.objects.filter(pk=seat_context.row.pk, turns_played=number - 1).exists():
            raise  # Otherwise it was a double click.
    messages.success(request, "Your last turn is taken back.")
    return ""


def _account(seat_context: SeatContext) -> User:
    if not isinstance(seat_context.person, User):
        raise Forbidden("A practice game has nobody to write to.")
    return seat_context.person


def _guest(seat_context: SeatContext) -> Guest:
    if not isinstance(seat_context.person, Guest):
        raise Forbidden("Only a practice game has hints and take-backs.")
    return seat_context.person


FORMS: dict[str, Callable[[HttpRequest, SeatContext], str]] = {
    "order": _order,
    "ready": _ready,
    "press": _press,
    "withdraw": _withdraw,
    "gm": _to_gm,
    "team": _to_team,
    "table": _to_table,
    "letter": _letter,
    "mute": _mute,
    "unmute": _mute,
    "report": _report,
    "propose": _propose,
    "vote_yes": _vote,
    "vote_no": _vote,
    "standing": _standing,
    "hint": _hint,
    "take_back": _take_back,
}
