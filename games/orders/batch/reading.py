"""Reading a whole batch, and checking its lines against one another."""

from dataclasses import replace

from games.core import validation
from games.core.errors import Refused
from games.core.gm.game_view import GMGameView
from games.engine.english import listed
from games.models import Seat
from games.orders.batch.columns import Columns
from games.orders.batch.entries import read_entries
from games.orders.batch.line import Line
from games.orders.batch.names import HEADING, name_in, split_line
from games.orders.batch.orders import judge_order, read_cells
from games.orders.batch.strays import (
    EARLIER_MESSAGE,
    read_nameless,
)

MOST_CHARACTERS = 20_000
MOST_LINES = 200


def read_batch(gm_view: GMGameView, text: str) -> list[Line]:
    """What each line that is not blank would do in the open turn."""
    validation.paragraphs(text, "batch", MOST_CHARACTERS)
    rows = list(enumerate(validation.UNPRINTABLE.sub("", text).splitlines(), 1))
    written = [(number, row) for number, row in rows if any(map(str.isalnum, row))]
    if len(written) > MOST_LINES:
        raise Refused(f"The batch has {len(written):,} lines, and the limit is {MOST_LINES}.")
    writers = _writers(gm_view)
    lines: list[Line] = []
    columns, entries = None, read_entries(gm_view, rows, writers)
    for number, row in written:
        line = Line(number=number, written=row.strip(), verdict="fault")
        if number in entries and not columns:
            lines += entries[number]
        elif (heading := Columns.from_heading(row)) and not gm_view.rules.mentions_order(gm_view.state, row):
            columns = heading
            lines.append(replace(line, verdict="skipped", note="Taken for the titles of the columns."))
        elif columns and (cells := columns.read(row)) and (name := name_in(cells.name, list(writers))):
            lines.append(read_cells(gm_view, replace(line, seat=writers[name], order=cells.order), cells))
        elif named := split_line(line.written, list(writers)):
            lines.append(judge_order(gm_view, replace(line, seat=writers[named[0]], order=named[1])))
        else:
            begun = bool(columns) or any(each.seat or HEADING.fullmatch(each.written) for each in lines)
            lines.append(read_nameless(gm_view, line, begun=begun))
    lines = _check_quoted(lines)
    return [_check_doubled(line, lines) for line in lines]


def _writers(gm_view: GMGameView) -> dict[str, Seat]:
    """The seat that each name stands for. An actor with no seat stands for the one that writes its order."""
    seats = {seat.name: seat for seat in gm_view.seats}
    to_play = gm_view.game.turn.to_play if gm_view.game.turn else {}
    return seats | {actor: seats[player] for actor, player in to_play.items()}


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
