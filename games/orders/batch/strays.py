"""Lines that begin with no player's name, and orders or turns that are named where they should not be."""

import re
from dataclasses import replace

from games.core.gm.game_view import GMGameView
from games.engine.english import listed
from games.engine.names import find_name, name_key
from games.engine.protocol import ORDER_LIMIT
from games.models import Seat
from games.models.seats import NAME_LIMIT
from games.orders.batch.line import Line
from games.orders.batch.names import BULLET, EDGES, HEADING, split_line

MOST_PARTS = 20

MAIL = re.compile(r"[>\s]*(#|(from|to|cc|date|sent|subject):|on .*wrote:$|sent from my )", re.IGNORECASE)
EARLIER_MESSAGE = re.compile(r"on .*wrote:|\W*(original|(begin )?forwarded) message\W*", re.IGNORECASE)
TURN = re.compile(r"\b(?:turn\W{0,3}(\d{1,6})\b|(?:last|previous|next) turn)", re.IGNORECASE)
AFTER_A_NAME = re.compile(r"[:：\t;|=]|\s[-–—]|[–—]")
BETWEEN_ORDERS = re.compile(r"[,;./|\t]|\s(?=\S{1,40}\s?:)")


def read_nameless(gm_view: GMGameView, line: Line, *, begun: bool) -> Line:
    """Pass over a title or a mail header, but never what might be somebody's order."""
    if fault := other_turn(gm_view, line.written):
        return replace(line, note=fault)
    is_mail = MAIL.match(line.written) or EARLIER_MESSAGE.fullmatch(line.written)
    suspect = _could_hold_an_order(gm_view, line.written)
    if (is_mail or HEADING.fullmatch(line.written)) and not suspect:
        return replace(line, verdict="skipped", note="Taken for a heading.")
    if name := order_within(gm_view, line.written):
        return replace(
            line, note=f"This may be an order for {name}. Begin the line with the name, or delete it."
        )
    row = BULLET.sub("", line.written, 1).strip(EDGES)
    head, *rest = (part.strip(EDGES) for part in re.split(r"[:\t,;|=]|\s[-–—]\s", row))
    names = [seat.name for seat in gm_view.seats]
    near = nearest(head, names)
    if not (begun or near or suspect):
        return replace(line, verdict="skipped", note="Taken for a heading.")
    if not rest:
        return replace(
            line, note="It begins with no player’s name. Add one, join it to the line above, or delete it."
        )
    if find_name(rest[-1], names):
        return replace(line, note="The name must come before the order.")
    hint = f"Did you mean {near}?" if near else f"The players are {listed(names)}."
    return replace(line, note=f"No player is called “{head[:NAME_LIMIT]}”. {hint}")


def nearest(name: str, names: list[str]) -> str | None:
    from rapidfuzz import fuzz, process  # Late, to spare 4 MB on a site where nobody has misspelt a name.

    near = process.extractOne(name, names, scorer=fuzz.ratio, processor=name_key, score_cutoff=65)
    return near[0] if near else None


def _could_hold_an_order(gm_view: GMGameView, text: str) -> bool:
    if not EARLIER_MESSAGE.fullmatch(text) and order_within(gm_view, text):
        return True
    # The game, or the sender of a mail, may be named after a station.
    harmless = [gm_view.game.title, gm_view.game.info.title]
    if EARLIER_MESSAGE.fullmatch(text) or text.lower().startswith("from:"):
        harmless += [seat.name for seat in gm_view.seats]
    for words in harmless:
        text = re.sub(rf"\b{re.escape(words)}\b", " ", text, flags=re.IGNORECASE)
    return gm_view.rules.mentions_order(gm_view.state, text)


def order_within(gm_view: GMGameView, text: str, besides: Seat | None = None) -> str | None:
    """A player whose name, with a colon or an order after it, stands in the middle of the text."""
    names = [seat.name for seat in gm_view.seats]
    for part in BETWEEN_ORDERS.split(text[:ORDER_LIMIT], MOST_PARTS):
        name, order = split_line(part.strip(), names) or ("", "")
        is_another = order and (besides is None or name != besides.name)
        if is_another and (":" in part or gm_view.rules.mentions_order(gm_view.state, order)):
            return name
    return None


def other_turn(gm_view: GMGameView, text: str) -> str:
    """The fault in a heading or a cell that names any turn but the open one."""
    for found in TURN.finditer(text):
        if not found[1] or int(found[1]) != gm_view.ref.number:
            return (
                f"This says “{found[0]}”, but turn {gm_view.ref.number} is open. Delete what is not for it."
            )
    return ""
