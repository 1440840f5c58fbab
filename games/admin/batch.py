"""Reading a pasted batch of `Name: order` lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz import fuzz, process

from games.actions import texts
from games.actions.refusals import Refused
from games.admin.sheet import Sheet
from games.engine.english import listed
from games.engine.errors import OrderError, Unreadable
from games.engine.names import find_name, name_key
from games.engine.protocol import ORDER_LIMIT
from games.models import Seat
from games.models.seats import NAME_LIMIT

MOST_CHARACTERS = 20_000
MOST_LINES = 200

QUOTES = "\"'“”‘’«»*_`"
MARKS = ":：\t,;|=–—-"
EDGES = f" {QUOTES}{MARKS}"
SEPARATOR = re.compile(rf"\s*(?:[-=]>|[{MARKS}])|\s+")
QUOTING = re.compile(r"[>\s]*")
BULLET = re.compile(r"[>\s]*(?:\d{1,3}[.),;\t]|[•·+])?")
PIECE = re.compile(r"(.+?)\s*(\([^()]{1,20}\))")
HEADING = re.compile(r"\W*(name|player|pseudonym|seat)s?\W+(order|play|move)s?\W*", re.IGNORECASE)
MAIL = re.compile(r"[>\s]*(#|(from|to|cc|date|sent|subject):|on .*wrote:$|sent from my )", re.IGNORECASE)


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


def read_batch(sheet: Sheet, text: str) -> list[Line]:
    """What each line that is not blank would do in the open turn."""
    texts.paragraphs(text, "batch", MOST_CHARACTERS)
    rows = enumerate(texts.UNPRINTABLE.sub("", text).splitlines(), 1)
    written = [(number, row.strip()) for number, row in rows if any(map(str.isalnum, row))]
    if len(written) > MOST_LINES:
        raise Refused(f"The batch has {len(written):,} lines, and the limit is {MOST_LINES}.")
    writers = _writers(sheet)
    lines: list[Line] = []
    for number, row in written:
        line = Line(number=number, written=row, verdict="fault")
        if named := _split(row, list(writers)):
            lines.append(_read_order(sheet, replace(line, seat=writers[named[0]], order=named[1])))
        else:
            begun = any(each.seat or HEADING.fullmatch(each.written) for each in lines)
            lines.append(_read_nameless(sheet, line, begun=begun))
    return [_check_doubled(line, lines) for line in lines]


def _writers(sheet: Sheet) -> dict[str, Seat]:
    """The seat that each name stands for. An actor with no seat stands for the one that writes its order."""
    seats = {seat.name: seat for seat in sheet.seats}
    to_play = sheet.game.turn.to_play if sheet.game.turn else {}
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


def _split(row: str, names: list[str]) -> tuple[str, str] | None:
    if HEADING.fullmatch(row):
        return None
    # The plain line is tried first, since a pseudonym may itself begin like a bullet.
    for start in (row, QUOTING.sub("", row, 1), BULLET.sub("", row, 1).lstrip(EDGES)):
        for head, order in _cuts(start):
            if name := find_name(head, names) or find_name(head.strip(EDGES), names):
                return name, order
            piece = PIECE.fullmatch(head.strip(EDGES))
            if piece and order and (name := find_name(piece[1], names)):
                return name, f"{piece[2]} {order}"
    return None


def _read_order(sheet: Sheet, line: Line) -> Line:
    seat, turn = line.seat, sheet.game.turn
    assert seat is not None and turn is not None
    actor = turn.actor_of(seat.name)
    if seat.occupant is None or seat.is_computer:
        return replace(line, note=f"{seat.name} is {'a computer' if seat.occupant else 'an empty seat'}.")
    if actor is None:
        return replace(line, note=f"It is not {seat.name}’s turn: {listed(turn.to_play)} is to play.")
    if not line.order:
        return replace(line, note=f"There is no order after {seat.name}’s name.")
    try:
        reading = sheet.rules.read(sheet.state, actor, texts.line(line.order, "order", ORDER_LIMIT))
    except Refused as refusal:
        return replace(line, note=str(refusal))
    except OrderError as error:
        return replace(line, verdict="illegal", note=str(error))
    notes = [f"This is for the {actor}."] if actor != seat.name else []
    notes += ["It replaces the order on file."] if seat.duty != Seat.Duty.AWAITED else []
    return replace(line, verdict="read", reading=reading, note=" ".join(notes))


def _read_nameless(sheet: Sheet, line: Line, *, begun: bool) -> Line:
    """Pass over a title or a mail header, but never what might be somebody's order."""
    if HEADING.fullmatch(line.written) or MAIL.match(line.written):
        return replace(line, verdict="skipped", note="Taken for a heading.")
    row = BULLET.sub("", line.written, 1).strip(EDGES)
    head, *rest = (part.strip(EDGES) for part in re.split(r"[:\t,;|=]|\s[-–—]\s", row))
    names = [seat.name for seat in sheet.seats]
    near = process.extractOne(head, names, scorer=fuzz.ratio, processor=name_key, score_cutoff=65)
    parts = {head, *rest[:2], *rest[-1:], *row.split()[-1:]}
    if not (begun or near or any(_is_an_order(sheet, part) for part in parts)):
        return replace(line, verdict="skipped", note="Taken for a heading.")
    if not rest:
        return replace(
            line, note="It begins with no player’s name. Add one, join it to the line above, or delete it."
        )
    if find_name(rest[-1], names):
        return replace(line, note="The name must come before the order.")
    hint = f"Did you mean {near[0]}?" if near else f"The players are {listed(names)}."
    return replace(line, note=f"No player is called “{head[:NAME_LIMIT]}”. {hint}")


def _is_an_order(sheet: Sheet, text: str) -> bool:
    assert sheet.game.turn is not None
    try:
        sheet.rules.read(sheet.state, next(iter(sheet.game.turn.to_play)), text[:ORDER_LIMIT])
    except OrderError as error:
        return not isinstance(error, Unreadable)
    return True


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
