"""What each form on the order page does. Each gives the address to go on to, or raises a refusal."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from games.actions import messages as mail
from games.actions import orders, practice, press, standing, texts
from games.actions.refusals import Forbidden, Late, Stale
from games.engine.protocol import ORDER_LIMIT
from games.models import Game, Guest, Order, TurnRef
from games.models.press import PRESS_LIMIT
from games.views.play.answers import incomplete, required_number
from games.views.play.forms import message_in
from games.views.play.papers import Papers
from games.views.play.waiting import posted_choices
from nomicweb import arrivals, limits
from nomicweb.players.models import User

BUTTONS = {
    "alone": "press",
    "clear": "standing",
    "mark_ready": "ready",
    "press_id": "withdraw",
    "take_back": "take_back",
}
"""The actions of the buttons that are not named `do`."""


def send(request: HttpRequest, papers: Papers) -> str:
    what = action_in(request.POST)
    if what not in FORMS:
        raise incomplete()
    return request.path + FORMS[what](request, papers)


def action_in(posted: QueryDict) -> str:
    """Which button was pressed."""
    return next((action for name, action in BUTTONS.items() if name in posted), posted.get("do", "order"))


def letter_in(posted: QueryDict) -> press.Letter:
    return press.Letter(posted.get("press", ""), posted.get("dateline", ""), "anonymous" in posted)


def _order(request: HttpRequest, papers: Papers) -> str:
    posted, row = request.POST, papers.row
    ref = TurnRef(required_number(posted, "turn"), required_number(posted, "revision"))
    text = papers.hook("order_text")(posted)
    ready = row.is_practice or "ready" in posted
    letter = letter_in(posted) if posted.get("press", "").strip() and not row.is_practice else None
    # Insisting covers the order that was refused, and not another written since.
    insist = "insist" in posted and posted["insist"].split() == text.split()
    limits.ORDERS.spend(request)
    order = _just_sent(papers, ref, text, ready, letter)
    if order is None:
        if letter:
            limits.PRESS.spend(request)
        try:
            order = orders.submit_order(
                row.pk,
                papers.person,
                ref,
                text,
                ready=ready,
                insist=insist,
                letter=letter,
                arrived_at=arrivals.arrived_at(request),
            )
        except (Stale, Late):
            # The first of two clicks may have played the turn while this one waited for the lock.
            if (order := _just_sent(papers, ref, text, ready, letter)) is None:
                raise
    return "" if row.is_practice else f"?receipt={order.receipt}"


def _just_sent(
    papers: Papers, ref: TurnRef, text: str, ready: bool, letter: press.Letter | None
) -> Order | None:
    """The order that this one repeats, if it is the second half of a double click."""
    theirs = papers.row.orders.filter(occupant__in=[seat.occupant_id for seat in papers.seats])
    last = theirs.filter(turn_number=ref.number, revision=ref.revision).last()
    if last is None or timezone.now() - last.created_at > mail.DOUBLE_CLICK:
        return None
    if (last.text, last.ready, last.source) != (
        texts.line(text, "order", ORDER_LIMIT),
        ready,
        Order.Source.PLAYER,
    ):
        return None
    if letter is None:
        return last
    written = texts.paragraphs(letter.text, "press", PRESS_LIMIT)
    return last if papers.occupant.press.filter(text=written, created_at=last.created_at).exists() else None


def _ready(request: HttpRequest, papers: Papers) -> str:
    limits.ORDERS.spend(request)
    order = orders.mark_ready(papers.row.pk, papers.person, request.POST.get("mark_ready", ""))
    return f"?receipt={order.receipt}"


def _press(request: HttpRequest, papers: Papers) -> str:
    limits.PRESS.spend(request)
    letter = press.write_press(papers.row.pk, _account(papers), letter_in(request.POST))
    if letter.published_at:
        messages.success(request, "Your statement is published on the game’s page.")
    else:
        messages.success(request, "Your press is held for the next report. No order went with it.")
    return ""


def _withdraw(request: HttpRequest, papers: Papers) -> str:
    press_id = required_number(request.POST, "press_id")
    if papers.occupant.press.filter(pk=press_id).exists():
        press.withdraw_press(papers.row.pk, papers.person, press_id)
    messages.success(request, "That press is withdrawn.")
    return ""


def _to_gm(request: HttpRequest, papers: Papers) -> str:
    limits.MESSAGES.spend(request)
    mail.write_to_gm(papers.row.pk, _account(papers), message_in(request.POST, "gm"))
    return "#gm"


def _to_team(request: HttpRequest, papers: Papers) -> str:
    limits.MESSAGES.spend(request)
    mail.write_to_team(papers.row.pk, _account(papers), message_in(request.POST, "team"))
    return "#team"


def _standing(request: HttpRequest, papers: Papers) -> str:
    limits.ORDERS.spend(request)
    choices = [] if "clear" in request.POST else posted_choices(request.POST)
    turns_taken = required_number(request.POST, "turns_taken")
    standing.leave_standing_orders(papers.row.pk, _account(papers), turns_taken, choices)
    return "#waiting"


def _hint(request: HttpRequest, papers: Papers) -> str:
    limits.HINTS.spend(request)
    text = practice.hint(papers.row.pk, _guest(papers))
    messages.info(request, f"Hint: a computer would order “{text}”. It is filled in for you, but not sent.")
    return f"?{urlencode({'order': text})}#order"


def _take_back(request: HttpRequest, papers: Papers) -> str:
    limits.ORDERS.spend(request)
    number = required_number(request.POST, "take_back" if "take_back" in request.POST else "turn")
    try:
        practice.take_back(papers.row.pk, _guest(papers), number)
    except Stale:
        if not Game.objects.filter(pk=papers.row.pk, turns_played=number - 1).exists():
            raise  # Otherwise it was a double click.
    messages.success(request, f"Turn {number} is taken back.")
    return ""


def _account(papers: Papers) -> User:
    if not isinstance(papers.person, User):
        raise Forbidden("A practice game has nobody to write to.")
    return papers.person


def _guest(papers: Papers) -> Guest:
    if not isinstance(papers.person, Guest):
        raise Forbidden("Only a practice game has hints and take-backs.")
    return papers.person


FORMS: dict[str, Callable[[HttpRequest, Papers], str]] = {
    "order": _order,
    "ready": _ready,
    "press": _press,
    "withdraw": _withdraw,
    "gm": _to_gm,
    "team": _to_team,
    "standing": _standing,
    "hint": _hint,
    "take_back": _take_back,
}
