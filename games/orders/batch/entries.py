"""What follows a player's name, read as their reply by mail would be."""

from dataclasses import replace

from games.core.errors import Refused
from games.core.gm.game_view import GMGameView
from games.correspondence.steps import check_press
from games.models import Occupant, Seat
from games.orders.batch.line import Line
from games.orders.batch.names import QUOTING, split_line
from games.orders.batch.orders import judge_order
from games.orders.batch.strays import (
    AFTER_A_NAME,
    EARLIER_MESSAGE,
    MAIL,
    nearest,
    order_within,
    other_turn,
)
from games.orders.reader import is_afterthought, is_chat, press_in
from games.orders.sections import Kind, Section, Writer, sections_of


def read_entries(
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
                    read.append(judge_order(gm_view, replace(line, seat=seat)))
                    has_order = True
                elif is_chat(line.order, writer) and not _is_suspect(gm_view, seat, line.order):
                    read.append(replace(line, verdict="skipped", note="Taken for chat."))
        elif section.kind in (Kind.SIGN_OFF, Kind.SIGNATURE, Kind.GREETING):
            read = [
                replace(line, verdict="skipped", note="Taken for a greeting or a signature.")
                for line in own
                if not (_is_suspect(gm_view, seat, line.order) or is_afterthought(line.order, writer))
            ]
        elif section.text and (section.kind != Kind.ORDER or not order_within(gm_view, section.text, seat)):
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
    is_headed = rest and (_writer(gm_view, seat).is_order(rest[0]) or nearest(head, names))
    return bool(is_headed or order_within(gm_view, text, seat) or other_turn(gm_view, text))


def _read_section(gm_view: GMGameView, line: Line, section: Section) -> Line:
    assert line.seat is not None
    is_postal = line.seat.occupant is not None and line.seat.occupant.kind == Occupant.Kind.POSTAL
    is_later = section.turn not in (None, gm_view.ref.number)
    if section.kind in (Kind.PLAIN, Kind.ORDER) and not is_later:
        return judge_order(gm_view, line)
    if section.kind == Kind.LIST:
        return replace(line, note="A ranked list cannot be entered for a player. Give the one order to play.")
    if section.kind not in (Kind.ORDER, Kind.PRESS):
        return replace(
            line, verdict="skipped", seat=None, note="Only orders and press are entered for a player."
        )
    if section.kind == Kind.ORDER:
        return judge_order(gm_view, replace(line, later_turn=section.turn))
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
