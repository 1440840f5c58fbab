"""Reading a pasted batch of `Name: order` lines. What follows such a line is read as a reply by mail is."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz import fuzz, process

from games.core import validation
from games.core.errors import Refused
from games.core.gm.game_view import GMGameView
from games.correspondence.steps import PressDraft, check_press
from games.engine.english import listed
from games.engine.errors import OrderError
from games.engine.names import find_name, name_key
from games.engine.protocol import ORDER_LIMIT
from games.models import Occupant, Seat
from games.models.seats import NAME_LIMIT
from games.orders.batch_columns import Columns, Row
from games.orders.batch_names import BULLET, EDGES, HEADING, QUOTING, name_in, split_line
from games.orders.queries import read_order
from games.orders.reader import is_afterthought, is_chat, press_in
from games.orders.sections import Kind, Section, Writer, sections_of

MOST_CHARACTERS = 20_000
MOST_LINES = 200
MOST_PARTS = 20

MAIL = re.compile(r"[>\s]*(#|(from|to|cc|date|sent|subject):|on .*wrote:$|sent from my )", re.IGNORECASE)
EARLIER_MESSAGE = re.compile(r"on .*wrote:|\W*(original|(begin )?forwarded) message\W*", re.IGNORECASE)
TURN = re.compile(r"\b(?:turn\W{0,3}(\d{1,6})\b|(?:last|previous|next) turn)", re.IGNORECASE)
AFTER_A_NAME = re.compile(r"[:：\t;|=]|\s[-–—]|[–—]")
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
    later_turn: int | None = None
    press: PressDraft | None = None

    @property
    def slot(self) -> tuple[Seat | None, int | None, PressDraft | None]:
        """Two lines for the same one must agree."""
        return self.seat, self.later_turn, self.press


def read_batch(gm_view: GMGameView, text: str) -> list[Line]:
    """What each line that is not blank would do in the open turn."""
    validation.paragraphs(text, "batch", MOST_CHARACTERS)
    rows = list(enumerate(validation.UNPRINTABLE.sub("", text).splitlines(), 1))
    written = [(number, row) for number, row in rows if any(map(str.isalnum, row))]
    if len(written) > MOST_LINES:
        raise Refused(f"The batch has {len(written):,} lines, and the limit is {MOST_LINES}.")
    writers = _writers(gm_view)
    lines: list[Line] = []
    columns, entries = None, _read_entries(gm_view, rows, writers)
    for number, row in written:
        line = Line(number=number, written=row.strip(), verdict="fault")
        if number in entries and not columns:
            lines += entries[number]
        elif (heading := Columns.from_heading(row)) and not gm_view.rules.mentions_order(gm_view.state, row):
            columns = heading
            lines.append(replace(line, verdict="skipped", note="Taken for the titles of the columns."))
        elif columns and (cells := columns.read(row)) and (name := name_in(cells.name, list(writers))):
            lines.append(_read_cells(gm_view, replace(line, seat=writers[name], order=cells.order), cells))
        elif named := split_line(line.written, list(writers)):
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


def _read_entries(
    gm_view: GMGameView, rows: list[tuple[int, str]], writers: dict[str, Seat]
) -> dict[int, list[Line]]:
    """What the reader makes of each player's lines, by number, but for those that it cannot place."""
    entries: list[tuple[Seat | None, list[Line]]] = [(None, [])]
    for number, row in rows:
        line = Line(number=number, written=row.strip(), verdict="fault", order=row.strip())
        name, rest = split_line(line.written, list(writers)) or ("", "")
        is_marked = AFTER_A_NAME.search(line.written.removesuffix(rest)[-3:]) if name else None
        if name and (is_marked or _writer(gm_view, writers[name]).is_order(rest)):
            entries.append((writers[name], [replace(line, order=rest)]))
        elif MAIL.match(row) or EARLIER_MESSAGE.fullmatch(line.written):
            entries.append((None, []))
        else:
            was_quoted = entries[-1][1] and entries[-1][1][0].written.startswith(">")
            entries[-1][1].append(replace(line, order=QUOTING.sub("", row, 1)) if was_quoted else line)
    found: dict[int, list[Line]] = {}
    for seat, lines in entries:
        if seat:
            found |= _read_entry(gm_view, seat, lines)
    return found


def _writer(gm_view: GMGameView, seat: Seat) -> Writer:
    actor = gm_view.game.turn and gm_view.game.turn.actor_of(seat.name)
    names = [each.name for each in gm_view.seats]
    return Writer(gm_view.rules, gm_view.state, seat.name, actor or seat.name, names)


def _read_entry(gm_view: GMGameView, seat: Seat, lines: list[Line]) -> dict[int, list[Line]]:
    """The first line has the player's name."""
    writer = _writer(gm_view, seat)
    found: dict[int, list[Line]] = {}
    sections = sections_of([line.order for line in lines], writer)
    has_order = False
    if writer.is_ranked:
        sections = _as_one_list(sections, writer)
    for section in sections:
        own = [
            replace(lines[place], order=text.strip())
            for place, text in zip(section.places, section.lines, strict=True)
        ]
        read = []
        if section.kind == Kind.PLAIN and not writer.is_free_text:
            for line in (each for each in own if each.order):
                if not has_order and (line.number == lines[0].number or writer.is_order(line.order)):
                    read.append(_read_order(gm_view, replace(line, seat=seat)))
                    has_order = True
                elif is_chat(line.order, writer) and not _is_suspect(gm_view, seat, line.order):
                    read.append(replace(line, verdict="skipped", note="Taken for chat."))
        elif section.kind in (Kind.SIGN_OFF, Kind.SIGNATURE, Kind.GREETING):
            read = [
                replace(line, verdict="skipped", note="Taken for a greeting or a signature.")
                for line in own
                if not (_is_suspect(gm_view, seat, line.order) or is_afterthought(line.order, writer))
            ]
        elif section.text and (section.kind != Kind.ORDER or not _order_within(gm_view, section.text, seat)):
            whole = replace(
                own[0],
                seat=seat,
                order=section.text,
                written=" ".join(lines[place].written for place in section.places),
            )
            read = [_read_section(gm_view, whole, section)]
            found.update({line.number: [] for line in own if line.number not in found})
        for line in read:
            found.setdefault(line.number, []).append(line)
    if found and not lines[0].order:
        found.setdefault(lines[0].number, [])
    return found


def _as_one_list(sections: list[Section], writer: Writer) -> list[Section]:
    """Where an order is a ranked list, each line that is not chat is one of its choices."""
    whole, others = Section(Kind.ORDER), []
    for section in sections:
        if section.kind not in (Kind.PLAIN, Kind.LIST):
            others.append(section)
            continue
        for place, line in zip(section.places, section.lines, strict=True):
            if section.kind == Kind.PLAIN and is_chat(line, writer):
                others.append(Section(Kind.PLAIN, [line], [place]))
            else:
                whole.places.append(place)
                whole.lines.append(line)
    return [whole, *others]


def _is_suspect(gm_view: GMGameView, seat: Seat, text: str) -> bool:
    """Whether a line among a player's chat or signature may be another's order, or name another turn."""
    head, *rest = AFTER_A_NAME.split(text, 1)
    names = [each.name for each in gm_view.seats]
    is_headed = rest and (_writer(gm_view, seat).is_order(rest[0]) or _nearest(head, names))
    return bool(is_headed or _order_within(gm_view, text, seat) or _other_turn(gm_view, text))


def _nearest(name: str, names: list[str]) -> str | None:
    near = process.extractOne(name, names, scorer=fuzz.ratio, processor=name_key, score_cutoff=65)
    return near[0] if near else None


def _read_section(gm_view: GMGameView, line: Line, section: Section) -> Line:
    assert line.seat is not None
    is_postal = line.seat.occupant is not None and line.seat.occupant.kind == Occupant.Kind.POSTAL
    is_later = section.turn not in (None, gm_view.ref.number)
    if section.kind in (Kind.PLAIN, Kind.ORDER) and not is_later:
        return _read_order(gm_view, line)
    if section.kind == Kind.LIST:
        return replace(line, note="A ranked list cannot be entered for a player. Give the one order to play.")
    if section.kind not in (Kind.ORDER, Kind.PRESS):
        return replace(
            line, verdict="skipped", seat=None, note="Only orders and press are entered for a player."
        )
    if section.kind == Kind.ORDER:
        return _read_order(gm_view, replace(line, later_turn=section.turn))
    if not is_postal:
        return replace(
            line, verdict="skipped", seat=None, note=f"{line.seat.name} must send their own press."
        )
    press = press_in(section)
    try:
        check_press(gm_view.game, press.cleaned())
    except Refused as refusal:
        return replace(line, note=str(refusal))
    return replace(line, verdict="read", press=press, reading=press.text)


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
    ahead = 0 if line.later_turn is None else line.later_turn - turn.number
    if not 0 <= ahead <= gm_view.rules.turns_ahead(gm_view.state):
        return replace(line, note=f"This is for turn {line.later_turn}, but turn {turn.number} is open.")
    try:
        reading = read_order(
            gm_view.rules, gm_view.state, actor, validation.order(line.order, gm_view.game.info), ahead
        )
    except Refused as refusal:
        return replace(line, note=str(refusal))
    if isinstance(reading, OrderError):
        if other := _order_within(gm_view, line.order, besides=seat):
            return replace(
                line, note=f"This line also has an order for {other}. Give each a line of its own."
            )
        return replace(line, verdict="illegal", note=str(reading))
    notes = [f"This is for the {actor}."] if actor != seat.name else []
    notes += ["It replaces the order on file."] if seat.duty != Seat.Duty.AWAITED and not ahead else []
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
    near = _nearest(head, names)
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
        name, order = split_line(part.strip(), names) or ("", "")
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
    same = [other for other in lines if other.slot == line.slot and other.verdict != "fault"]
    if len({other.reading or other.order for other in same}) > 1:
        where = listed(other.number for other in same)
        return replace(
            line, verdict="fault", note=f"{line.seat.name} has different orders on lines {where}. Keep one."
        )
    if line is not same[0]:
        return replace(line, verdict="skipped", note=f"The same as line {same[0].number}.")
    return line
