"""What was typed on the order page and not sent, kept in the session across one redirect."""

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, QueryDict

from games.orders.context import SeatContext
from games.orders.post_handlers import BUTTONS, CHANNELS, action_in
from nomicweb.players.models import User

KEY = "unsent_form"
LIMIT = 400_000
"""In characters, once encoded."""

PRESS = ("press", "dateline", "anonymous")
LIST = ("choice", "piece_if", "station_if")
PARTS = {"press": PRESS, "standing": LIST} | {channel: (f"{channel}_message",) for channel in CHANNELS}
NOT_TYPED = ("csrfmiddlewaretoken", "do", "message", "insist", *BUTTONS)


def is_author(request: HttpRequest, form: QueryDict) -> bool:
    return request.user.is_authenticated and form.get("author") == str(request.user.pk)


def left_over(seat_context: SeatContext) -> QueryDict | None:
    """The posted form without the part that its button sent, if anything is left."""
    posted = seat_context.draft
    action, order = action_in(posted), seat_context.board.order_text(posted)
    if seat_context.row.is_practice:
        return None
    on_file = seat_context.form_context.on_file
    sent: tuple[str, ...] = (
        PRESS if action == "order" and posted.get("press", "").strip() else PARTS.get(action, ())
    )
    if action == "order" and seat_context.row.info.whole_rounds:
        sent = (*sent, *LIST)
    has_order = action != "order" and order and not (on_file and order == on_file.reading)
    names = posted if has_order else [name for part in PARTS.values() for name in part]
    left = QueryDict(mutable=True)
    for name in names:
        if name in posted and name not in (*sent, *NOT_TYPED):
            left.setlist(name, posted.getlist(name))
    if not any(value for _, values in left.lists() for value in values):
        return None
    left["letter_to"] = posted.get("letter_to", "")
    left["author"] = str(seat_context.person.pk) if isinstance(seat_context.person, User) else ""
    return left


def keep(request: HttpRequest, form: QueryDict, *, signed_out: bool = False) -> bool:
    """False if it is too long, or the session cannot be saved."""
    encoded = form.urlencode()
    if len(encoded) > LIMIT:
        return False
    request.session[KEY] = [request.path, encoded, signed_out]
    try:
        request.session.save()
    except (DatabaseError, UpdateError):
        del request.session[KEY]
        request.session.modified = False
        return False
    return True


def take(request: HttpRequest) -> tuple[QueryDict | None, bool]:
    """The form kept for this page, if the reader wrote it, and whether they had been signed out."""
    path, encoded, signed_out = request.session.get(KEY, ("", "", False))
    if path != request.path or not request.user.is_authenticated:
        return None, False
    del request.session[KEY]
    form = QueryDict(encoded, mutable=True)
    if not is_author(request, form):
        return None, False
    form.update(request.GET)
    return form, signed_out
