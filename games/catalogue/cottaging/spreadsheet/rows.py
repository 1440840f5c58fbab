"""The table's rows, by the headings of its columns. A row has a fixture, from one side or from both."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from games.catalogue.cottaging.rules.notation import mentions_play
from games.engine.english import listed, quoted
from games.engine.errors import Faults

MOST_CHARACTERS = 500_000
MOST_TITLE_ROWS = 30
LAYOUT = "Head the columns Turn, Player, Play, Opponent and Opponent's play, with a row for each fixture."

# A heading has the first role that fits, so that "Player 1 score" is a score.
ROLES = {
    "fine": r"fines?|penalty",
    "score": r"scores?|points|pts|total",
    "extra": r"extras?",
    "play": r"plays?|played|orders?|options?|moves?|choices?",
    "press": r"press",
    "turn": r"turns?|rounds?",
    "fixture": r"fixtures?|match|pairings?",
    "name": r"players?|names?|pseudonyms?|home|away|opponents?|opp|against|versus|vs?",
}
SECOND_SIDE = re.compile(r"\b(?:opponents?|opp|away|their|against|versus|vs?|second|2|b)\b")
TURN = re.compile(r"(?:turn|round|t|r)?\W{0,2}(\d{1,4})(?:[.,]0+)?[.:]?", re.IGNORECASE)
VERSUS = re.compile(r"\s(?:vs?\.?|versus|[-–—])\s", re.IGNORECASE)
TOTALS = re.compile(r"(?:grand |sub-?)?totals?:?|sum", re.IGNORECASE)
BLANK = re.compile(r"[-–—?\s]*|n/?a", re.IGNORECASE)


@dataclass
class Side:
    """One player's cells in a row, as they were typed."""

    name: str = ""
    play: str = ""
    extra: str = ""
    score: str = ""
    fine: str = ""
    press: str = ""


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    turn: int
    sides: tuple[Side, Side]
    remarks: str
    """The cells of the columns that have no role."""


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


Columns = dict[int, tuple[str, int]]
"""For each column's index, its role and which of the row's two players it is about."""


def read_table(text: str) -> Table:
    if len(text) > MOST_CHARACTERS:
        raise Faults([f"A table can have {MOST_CHARACTERS:,} characters at most."])
    delimiter, top, heading = _find_heading(text)
    columns, table, turn = _columns(heading), Table(), 0
    if unused := [quoted(title) for index, title in enumerate(heading) if title and index not in columns]:
        table.notes.append(f"These columns were left out: {listed(unused[:20])}.")
    for number, cells in _records(text, delimiter):
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and (found := TURN.fullmatch(filled[0])):
            turn = int(found[1])  # It heads the rows beneath it.
        elif number <= top or not filled or _columns(cells) == columns:
            continue
        elif _is_an_aside(filled):
            table.notes.append(f"Row {number} was left out: {quoted(' '.join(filled))}.")
        else:
            turn = _add_row(table, number, cells, columns, turn)
            table.faults += [(number, fault) for fault in _unheaded_plays(heading, cells)]
    return table


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number, reader = 0, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise Faults([f"Row {number + 1}: a cell is too long. Is a closing quote missing?"]) from None


def _find_heading(text: str) -> tuple[str, int, list[str]]:
    for delimiter in "\t,;|":
        for number, cells in islice(_records(text[:50_000], delimiter), MOST_TITLE_ROWS):
            roles = set(_columns(cells).values())
            if len(roles) > 1 and (("fixture", 0) in roles or {("name", 0), ("name", 1)} <= roles):
                return delimiter, number, cells
    raise Faults([f"No row of the table has the headings. {LAYOUT}"])


def _columns(heading: list[str]) -> Columns:
    titles: dict[str, dict[int, str]] = defaultdict(dict)
    for index, title in enumerate(heading[:100]):
        words = " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title[:60]))).lower()
        if role := next((role for role, own in ROLES.items() if re.search(rf"\b(?:{own})\b", words)), None):
            titles[role][index] = words
    if len(titles["name"]) > 2:  # The "v" between two names.
        titles["name"] = {index: words for index, words in titles["name"].items() if words not in ("v", "vs")}
    second = {index for found in titles.values() for index in found if SECOND_SIDE.search(found[index])}
    # Two columns with one title go the same way as the two names.
    way = -1 if [index in second for index in titles["name"]] == [True, False] else 1
    has_one_side = len(titles["play"]) < 2
    columns: Columns = {}
    for role, found in titles.items():
        ranked = sorted(found, key=lambda index: (index in second, way * index))
        if role in ("turn", "fixture"):
            columns |= dict.fromkeys(sorted(found)[:1], (role, 0))
        elif len(ranked) == 1 or (role == "score" and has_one_side):
            columns |= {index: (role, int(index in second)) for index in ranked[:1]}
        else:
            columns |= {index: (role, side) for side, index in enumerate(ranked[:2])}
    return columns


def _is_an_aside(filled: list[str]) -> bool:
    """A total, a footnote or a ruled line, with nothing that could be a play or a fixture."""
    if any(map(mentions_play, filled)):
        return False
    is_note = len(filled) == 1 and not VERSUS.search(filled[0])
    return is_note or bool(TOTALS.fullmatch(filled[0])) or not any(map(str.isalnum, "".join(filled)))


def _unheaded_plays(heading: list[str], cells: list[str]) -> Iterator[str]:
    """Under a merged heading, or after a stray comma, an extra would be lost without a word."""
    for title, cell in zip_longest(heading, cells):
        if cell and not title and mentions_play(cell):
            yield f"{quoted(cell)} is in a column with no heading. Head it Extra, or join it to its play."


def _add_row(table: Table, number: int, cells: list[str], columns: Columns, turn: int) -> int:
    """A row with no turn has that of the row above, as under a merged cell. Returns the row's turn."""
    sides, remarks = (Side(), Side()), []
    for index, cell in enumerate(cells):
        role, side = columns.get(index, ("", 0))
        if BLANK.fullmatch(cell) and role != "name":
            continue
        if role == "turn":
            found = TURN.fullmatch(cell)
            if not found or not int(found[1]):
                table.faults.append((number, f"{quoted(cell)} is not the number of a turn."))
                return turn
            turn = int(found[1])
        elif role == "fixture":
            sides[0].name, sides[1].name, *_ = [*VERSUS.split(cell, 1), ""]
        elif role:
            setattr(sides[side], role, cell if role == "press" else " ".join(cell.split()))
        else:
            remarks.append(cell)
    if not turn:
        table.faults.append((number, "it has no turn."))
    elif not (sides[0].name and sides[1].name):
        table.faults.append((number, "a fixture needs two players."))
    else:
        table.rows.append(Row(number, turn, sides, " ".join(remarks)))
    return turn
