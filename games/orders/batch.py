"""Reading a pasted batch of `Name: order` lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz import fuzz, process

from games.core import validation
from games.core.errors import Refused
from games.core.gm.game_view import GMGameView
from games.engine.english import listed
from games.engine.errors import OrderError
from games.engine.names import find_name, name_key
from games.engine.protocol import ORDER_LIMIT
from games.models import Seat
from games.models.seats import NAME_LIMIT
from games.orders.batch_columns import Columns, Row

MOST_CHARACTERS = 20_000
MOST_LINES = 200
MOST_PARTS = 20

QUOTES = "\"'“”‘’«»*_`"
MARKS = ":：\t,;|=–—-"
EDGES = f" {QUOTES}{MARKS}"
SEPARATOR = re.compile(rf"\s*(?:[-=]>|[{MARKS}])|\s+")
QUOTING = re.compile(r"[>\s]*")
TIME = r"(?:[\d/.-]{6,10},?\s)?\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?(?:,\s[\d/.-]{6,10})?"
BULLET = re.compile(rf"[>\s]*(?:[\[(]?{TIME}[\])]?|#\s?\d{{1,3}}[.)]?|\d{{1,3}}[.),;\t]|[•·+])?")
PIECE = re.compile(r"(.+?)\s*(\([^()]{1,20}\))")
HEADING = re.compile(r"\W*(name|player|pseudonym|seat)s?\W+(order|play|move)s?\W*", re.IGNORECASE)
MAIL = re.compile(r"[>\s]*(#|(from|to|cc|date|sent|subject):|on .*wrote:$|sent from my )", re.IGNORECASE)
EARLIER_MESSAGE = re.compile(r"on .*wrote:|\W*(original|(begin )?forwarded) message\W*", re.IGNORECASE)
TURN = re.compile(r"\b(?:turn\W{0,3}(\d{1,6})\b|(?:last|previous|next) turn)", re.IGNORECASE)
BETWEEN_ORDERS = re.compile(r"[,;./|\t]|\s(?=\S{1,40}\s?:)")


@dataclass(frozen=True, kw_only=True)
class Line:
    number: int
    written: str
    verdict: Literal["read", "illegal", "fault", "skipped"]
    """An illegal order can be filed by insisting. A fault must be mended first."""
    note: str = ""
    seat: Seat | None = None
    order: str = ""
    reading: str = ""


def read_batch(gm_view: GMGameView, text: str) -> list[Line]:
    """What each line that is not blank would do in the open turn."""
    validation.paragraphs(text, "batch", MOST_CHARACTERS)
    rows = enumerate(validation.UNPRINTABLE.sub("", text).splitlines(), 1)
    written = [(number, row) for number, row in rows if any(map(str.isalnum, row))]
    if len(written) > MOST_LINES:
        raise Refused(f"The batch has {len(written):,} lines, and the limit is {MOST_LINES}.")
    writers = _writers(gm_view)
    lines: list[Line] = []
    columns = None
    for number, row in written:
        line = Line(number=number, written=row.strip(), verdict="fault")
        if (heading := Columns.from_heading(row)) and not gm_view.rules.mentions_order(gm_view.state, row):
            columns = heading
            lines.append(replace(line, verdict="skipped", note="Taken for the titles of the columns."))
        elif columns and (cells := columns.read(row)) and (name := _named(cells.name, list(writers))):
            lines.append(_read_cells(gm_view, replace(line, seat=writers[name], order=cells.order), cells))
        elif named := _split(line.written, list(writers)):
            lines.append(_read_order(gm_view, replace(line, seat=writers[named[0]], order=named[1])))
        else:
            begun = bool(columns) or any(each.seat or HEADING.fullmatch(each.written) for each in lines)
            lines.append(_read_nameless(gm_view, line, begun=begun))
    lines = _check_quoted(lines)
    return [_check_doubled(line, lines) for line in lines]


def _writers(gm_view: GMGameView) -> dict[str, Seat]:
    """The seat that each name stands for. An actor with no seat stands for the one that writes its order."""
    seats = {seat.name: seat for seat in gm_view.seats}
    to_play = gm_view.game.turn.to_play if gm_view.game.turn else {}
    return seats | {actor: seats[player] for actor, player in to_play.items()}


def _cuts(row: str) -> Iterator[tuple[str, str]]:
    """Each way to part a line into a name and an order, the longest name first."""
    cuts = [cut for cut in SEPARATOR.finditer(row) if cut.start() <= 3 * NAME_LIMIT]
    yield row, ""
    for cut in reversed(cuts):
        rest = row[cut.end() :]
        # Only a tab outranks a colon, or "Ann-Marie: ..." would be taken for Ann's.
        if set(cut[0]) & set(":\t") or ":" not in rest:
            yield row[: cut.start()], " ".join(rest.strip(EDGES).split())


def _named(text: str, names: list[str]) -> str | None:
    return find_name(text, names) or find_name(text.strip(EDGES), names)


def _split(row: str, names: list[str]) -> tuple[str, str] | None:
    if HEADING.fullmatch(row):
        return None
    # The plain line is tried first, since a pseudonym may itself begin like a bullet.
    for start in (row, QUOTING.sub("", row, 1), BULLET.sub("", row, 1).lstrip(EDGES)):
        for head, order in _cuts(start):
            if name := _named(head, names):
                return name, order
            piece = PIECE.fullmatch(head.strip(EDGES))
            if piece and order and (name := find_name(piece[1], names)):
                return name, f"{piece[2]} {order}"
    return None


def _read_cells(gm_view: GMGameView, line: Line, cells: Row) -> Line:
    for title, cell in cells.ignored:
        if fault := _other_turn(gm_view, f"{title} {cell}"):
            return replace(line, note=fault)
        if gm_view.rules.mentions_order(gm_view.state, cell):
            return replace(line, note=f"“{cell}”, under {title}, could be an order. Move it or delete it.")
    line = _read_order(gm_view, line)
    ignored = f"Ignored: {listed(title for title, _ in cells.ignored)}." if cells.ignored else ""
    return replace(line, note=f"{line.note} {ignored}".strip())


def _read_order(gm_view: GMGameView, line: Line) -> Line:
    seat, turn = line.seat, gm_view.game.turn
    assert seat is not None and turn is not None
    actor = turn.actor_of(seat.name)
    if seat.occupant is None or seat.is_computer:
        return replace(line, note=f"{seat.name} is {'a computer' if seat.occupant else 'an empty seat'}.")
    if actor is None:
        return replace(line, note=f"It is not {seat.name}’s turn: {listed(turn.to_play)} is to play.")
    if not line.order:
        return replace(line, note=f"There is no order after {seat.name}’s name.")
    try:
        text, fault = gm_view.rules.for_filing(
            gm_view.state, actor, validation.line(line.order, "order", ORDER_LIMIT)
        )
        if fault:
            raise fault
        reading = gm_view.rules.read(gm_view.state, actor, text)
    except Refused as refusal:
        return replace(line, note=str(refusal))
    except OrderError as error:
        if other := _order_within(gm_view, line.order, besides=seat):
            return replace(
                line, note=f"This line also has an order for {other}. Give each a line of its own."
            )
        return replace(line, verdict="illegal", note=str(error))
    notes = [f"This is for the {actor}."] if actor != seat.name else []
    notes += ["It replaces the order on file."] if seat.duty != Seat.Duty.AWAITED else []
    return replace(line, verdict="read", reading=reading, note=" ".join(notes))


def _read_nameless(gm_view: GMGameView, line: Line, *, begun: bool) -> Line:
    """Pass over a title or a mail header, but never what might be somebody's order."""
    if fault := _other_turn(gm_view, line.written):
        return replace(line, note=fault)
    is_mail = MAIL.match(line.written) or EARLIER_MESSAGE.fullmatch(line.written)
    suspect = _could_hold_an_order(gm_view, line.written)
    if (is_mail or HEADING.fullmatch(line.written)) and not suspect:
        return replace(line, verdict="skipped", note="Taken for a heading.")
    if name := _order_within(gm_view, line.written):
        return replace(
            line, note=f"This may be an order for {name}. Begin the line with the name, or delete it."
        )
    row = BULLET.sub("", line.written, 1).strip(EDGES)
    head, *rest = (part.strip(EDGES) for part in re.split(r"[:\t,;|=]|\s[-–—]\s", row))
    names = [seat.name for seat in gm_view.seats]
    near = process.extractOne(head, names, scorer=fuzz.ratio, processor=name_key, score_cutoff=65)
    if not (begun or near or suspect):
        return replace(line, verdict="skipped", note="Taken for a heading.")
    if not rest:
        return replace(
            line, note="It begins with no player’s name. Add one, join it to the line above, or delete it."
        )
    if find_name(rest[-1], names):
        return replace(line, note="The name must come before the order.")
    hint = f"Did you mean {near[0]}?" if near else f"The players are {listed(names)}."
    return replace(line, note=f"No player is called “{head[:NAME_LIMIT]}”. {hint}")


def _could_hold_an_order(gm_view: GMGameView, text: str) -> bool:
    if not EARLIER_MESSAGE.fullmatch(text) and _order_within(gm_view, text):
        return True
    # The game, or the sender of a mail, may be named after a station.
    harmless = [gm_view.game.title, gm_view.game.info.title]
    if EARLIER_MESSAGE.fullmatch(text) or text.lower().startswith("from:"):
        harmless += [seat.name for seat in gm_view.seats]
    for words in harmless:
        text = re.sub(rf"\b{re.escape(words)}\b", " ", text, flags=re.IGNORECASE)
    return gm_view.rules.mentions_order(gm_view.state, text)


def _order_within(gm_view: GMGameView, text: str, besides: Seat | None = None) -> str | None:
    """A player whose name, with a colon or an order after it, stands in the middle of the text."""
    names = [seat.name for seat in gm_view.seats]
    for part in BETWEEN_ORDERS.split(text[:ORDER_LIMIT], MOST_PARTS):
        name, order = _split(part.strip(), names) or ("", "")
        is_another = order and (besides is None or name != besides.name)
        if is_another and (":" in part or gm_view.rules.mentions_order(gm_view.state, order)):
            return name
    return None


def _other_turn(gm_view: GMGameView, text: str) -> str:
    """The fault in a heading or a cell that names any turn but the open one."""
    for found in TURN.finditer(text):
        if not found[1] or int(found[1]) != gm_view.ref.number:
            return (
                f"This says “{found[0]}”, but turn {gm_view.ref.number} is open. Delete what is not for it."
            )
    return ""


def _check_quoted(lines: list[Line]) -> list[Line]:
    """Quoted orders beside unquoted ones are probably old. A batch that is all quoted was forwarded."""
    quoted = {line.number for line in lines if line.written.startswith(">")}
    opening = next((line.number for line in lines if EARLIER_MESSAGE.fullmatch(line.written)), None)
    if opening and not any(number > opening for number in quoted):
        quoted |= {line.number for line in lines if line.number > opening}
    new = {(line.seat, line.reading) for line in lines if line.seat and line.number not in quoted}

    def check(line: Line) -> Line:
        if line.number not in quoted or line.verdict not in ("read", "illegal"):
            return line
        if not new:
            return replace(line, note=f"{line.note} It is quoted: check that it is for this turn.".strip())
        if line.reading and (line.seat, line.reading) in new:
            return replace(line, verdict="skipped", seat=None, note="Quoted, and also given on another line.")
        note = "This is quoted from an earlier message. Delete it or, if it is new, move it up unquoted."
        return replace(line, verdict="fault", note=note)

    return [check(line) for line in lines]


def _check_doubled(line: Line, lines: list[Line]) -> Line:
    if line.seat is None or line.verdict == "fault":
        return line
    same = [other for other in lines if other.seat == line.seat and other.verdict != "fault"]
    if len({other.reading or other.order for other in same}) > 1:
        where = listed(other.number for other in same)
        return replace(
            line, verdict="fault", note=f"{line.seat.name} has different orders on lines {where}. Keep one."
        )
    if line is not same[0]:
        return replace(line, verdict="skipped", note=f"The same as line {same[0].number}.")
    return line
