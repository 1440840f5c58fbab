"""Checks the table's rows as a game of Cottaging, and writes its record."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count, takewhile

from games.catalogue.cottaging.rules import Cottaging, Hand, Play
from games.catalogue.cottaging.rules.judging import judge
from games.catalogue.cottaging.rules.notation import parse
from games.catalogue.cottaging.rules.plays import is_standoff
from games.catalogue.cottaging.spreadsheet.rows import LAYOUT, Row, Side, read_table
from games.engine.adjustments import Draw
from games.engine.english import listed, quoted
from games.engine.errors import Faults
from games.engine.names import NAME_LIMIT, name_key
from games.engine.record import FORMAT, Press, Record, RecordError
from games.engine.replay import replay

MOST_ROWS = 1000
MARK = re.compile(r"[(\[]?\b(nmr|amended)\b[)\]]?", re.IGNORECASE)
DRAWS = {"nmr": "nmr", "amended": "amendment"}
"""For each mark, how the label of its draw ends."""
MARK_ADVICE = 'Mark the play that was drawn for them, as in "Buns (NMR)" or "Buns (amended)".'


@dataclass
class Cell:
    """One player's part in one turn."""

    row: int
    opponent: str
    side: Side
    play: Play | None = None
    mark: str = ""

    @property
    def order(self) -> str | None:
        """One that leads to the play. What an amended order really said is not known."""
        if self.play is None or self.mark == "nmr":
            return None
        return str(self.play._replace(option="Unrecorded") if self.mark else self.play)


def read(text: str) -> tuple[Record, list[str]]:
    table = read_table(text)
    if len(table.rows) > MOST_ROWS:
        raise Faults([f"A table can have {MOST_ROWS:,} rows at most."])
    season = Season(table.rows, table.faults)
    season.check_fixtures()
    season.check_plays()
    season.raise_any_faults()
    record = season.record()
    try:
        season.check_figures(record)
    except RecordError as error:  # Such as a name that no game could have.
        raise Faults([str(error)]) from None
    season.raise_any_faults()
    return record, table.notes


class Season:
    def __init__(self, rows: list[Row], faults: list[tuple[int, str]]) -> None:
        self.faults = faults
        self.names = _players(rows)
        self.players = list(self.names.values())
        self.turns: dict[int, dict[str, Cell]] = defaultdict(dict)
        self.spoilt = {row.turn for row in rows} if faults else set()
        """The turns with a row that could not be placed, whose gaps are no further fault."""
        for row in rows:
            self._place(row)

    def raise_any_faults(self) -> None:
        if faults := sorted(set(self.faults), key=lambda fault: (not fault[0], fault)):
            raise Faults([f"Row {row}: {text}" if row else text for row, text in faults])

    @property
    def played(self) -> list[int]:
        """The turns up to the last that has a play."""
        begun = [n for n, cells in self.turns.items() if any(cell.side.play for cell in cells.values())]
        return list(range(1, min(max(begun, default=0), len(self.players) - 1) + 1))

    def _place(self, row: Row) -> None:
        names = [self._name(row, side) for side in row.sides]
        if names[0] and names[0] == names[1]:
            self._spoil(row, f"{names[0]} cannot meet {names[0]}.")
            return
        if (found := MARK.search(row.remarks)) and not any(MARK.search(side.play) for side in row.sides):
            self.faults.append(
                (row.number, f"it says {quoted(found[1])}, but not of which play. {MARK_ADVICE}")
            )
        for name, opponent, side in zip(names, reversed(names), row.sides, strict=True):
            if name and opponent:
                self._place_side(row, name, Cell(row.number, opponent, side))

    def _place_side(self, row: Row, name: str, cell: Cell) -> None:
        """A fixture may have two rows, one from each side."""
        cell.play, cell.mark = self._read_play(row, name, cell.side)
        earlier = self.turns[row.turn].setdefault(name, cell)
        if earlier.opponent != cell.opponent:
            self._spoil(
                row, f"{name} already meets {earlier.opponent} in turn {row.turn} (row {earlier.row})."
            )
        elif not earlier.side.play and cell.side.play:
            self.turns[row.turn][name] = cell
        elif cell.play and earlier.play and (cell.play, cell.mark) != (earlier.play, earlier.mark):
            self.faults.append((row.number, f"{name}'s play is not as in row {earlier.row}."))
        elif earlier is not cell:
            for part in ("score", "fine", "press"):
                setattr(earlier.side, part, getattr(earlier.side, part) or getattr(cell.side, part))

    def _name(self, row: Row, side: Side) -> str | None:
        if name := self.names.get(name_key(side.name[:NAME_LIMIT])):
            return name
        near = get_close_matches(side.name[:NAME_LIMIT], self.players, n=1)
        advice = f" Is it {near[0]}?" if near else ""
        self._spoil(row, f"{quoted(side.name)} is in too few fixtures to be a player.{advice}")
        return None

    def _spoil(self, row: Row, fault: str) -> None:
        self.faults.append((row.number, fault))
        self.spoilt.add(row.turn)

    def _read_play(self, row: Row, name: str, side: Side) -> tuple[Play | None, str]:
        side.play = " + ".join(filter(None, [side.play, side.extra]))
        marked, text = MARK.search(side.play), MARK.sub("", side.play).strip(" -–—:,")
        if not side.play:
            return None, ""
        option, extra = order = parse(text, name)
        if isinstance(option, str) and isinstance(extra, str):
            return Play(option, extra), marked[1].lower() if marked else ""
        why = order.fault.message if text and order.fault else MARK_ADVICE
        self.faults.append((row.number, f"{name}'s play, {quoted(side.play)}, cannot be read. {why}"))
        return None, ""

    def check_fixtures(self) -> None:
        size, info = len(self.players), Cottaging.info
        if size not in info.sizes:
            named = f"{size}: {listed(self.players[:20])}" if size else f"none. {LAYOUT[:-1]}"
            self.faults.append(
                (0, f"{info.title} is for {info.sizes_in_words} players, and the table has {named}.")
            )
            self.raise_any_faults()
        met: dict[frozenset[str], tuple[int, int]] = {}
        for number, cells in sorted(self.turns.items()):
            for name, cell in cells.items():
                turn, row = met.setdefault(frozenset((name, cell.opponent)), (number, cell.row))
                if number >= size:
                    self.faults.append(
                        (cell.row, f"{size} players have {size - 1} turns, so there is no turn {number}.")
                    )
                elif turn != number:
                    pair = listed(sorted((name, cell.opponent)))
                    self.faults.append((cell.row, f"{pair} have already met, in turn {turn} (row {row})."))
        for number in sorted(set(range(1, size)) - self.spoilt):
            cells = self.turns[number]
            if not cells:
                self.faults.append(
                    (0, f"Turn {number} has no rows. List the fixtures to come, with no plays.")
                )
            elif absent := [name for name in self.players if name not in cells]:
                last = max(cell.row for cell in cells.values())
                self.faults.append((last, f"turn {number} has no fixture for {listed(absent)}."))

    def check_plays(self) -> None:
        for number in self.played:
            for name, cell in self.turns[number].items():
                if not cell.side.play:
                    self.faults.append(
                        (cell.row, f"{name} has no play, though turn {number} has been played.")
                    )
        for name in self.players:
            self._check_hand(name)

    def _check_hand(self, name: str) -> None:
        """Up to the player's first fault, after which their hand is not known."""
        hand = Hand(len(self.players) - 1)
        for turn in takewhile(lambda cells: name in cells, (self.turns[number] for number in self.played)):
            cell = turn[name]
            if cell.play is None:
                return
            if cell.play not in hand.legal_plays:
                why = judge(hand, parse(str(cell.play), name)).error()
                self.faults.append((cell.row, f"{name} cannot have played {cell.play}. {why}"))
                return
            reply = turn[cell.opponent].play if cell.opponent in turn else None
            hand = hand.after(cell.play, reply is not None and is_standoff(cell.play, reply))

    def record(self) -> Record:
        cells = [(number, name, cell) for number in self.played for name, cell in self.turns[number].items()]
        orders: dict[int, dict[str, str | None]] = {number: {} for number in self.played}
        for number, name, cell in cells:
            orders[number][name] = cell.order
        return Record(
            format=FORMAT,
            game=Cottaging.info.slug,
            seed="",  # Every draw is given.
            players=tuple(self.players),
            setup={"pairings": [self._pairs(number) for number in range(1, len(self.players))]},
            turns=tuple(orders.values()),
            adjustments=tuple(
                Draw(
                    after=number - 1,
                    label=f"turn {number}/{name}/{DRAWS[cell.mark]}",
                    result=str(cell.play),
                )
                for number, name, cell in cells
                if cell.mark
            ),
            press=tuple(
                Press(turn=number, author=name, text=cell.side.press)
                for number, turn in sorted(self.turns.items())
                for name, cell in turn.items()
                if cell.side.press
            ),
        )

    def _pairs(self, number: int) -> list[list[str]]:
        pairs: dict[frozenset[str], list[str]] = {}
        for name, cell in self.turns[number].items():
            pairs.setdefault(frozenset((name, cell.opponent)), [name, cell.opponent])
        return list(pairs.values())

    def check_figures(self, record: Record) -> None:
        """A score may be the turn's, before or after fines, or the total so far."""
        totals: Counter[str] = Counter()
        for number, rulings in zip(count(1), replay(record).rulings):
            for ruling in rulings:
                name, points, fines = ruling.actor, int(ruling.points or 0), ruling.fines
                cell = self.turns[number][name]
                totals[name] += points - fines
                if cell.side.fine and _figure(cell.side.fine) not in (fines, -fines):
                    fault = f"{name}'s fine is {quoted(cell.side.fine)}, but the rules give {fines}."
                    self.faults.append((cell.row, f"{fault} {MARK_ADVICE}"))
                if cell.side.score and _figure(cell.side.score) not in (points, points - fines, totals[name]):
                    fault = f"{name}'s score is {quoted(cell.side.score)}, but the plays give {points}."
                    self.faults.append((cell.row, f"{fault} Mend the row, or leave out the scores."))


def _players(rows: list[Row]) -> dict[str, str]:
    """Each player's commonest spelling, by its key. A name in under half the turns is a slip."""
    turns: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for side in row.sides:
            key = name_key(side.name[:NAME_LIMIT])
            turns[key].add(row.turn)
            spellings[key][side.name] += 1
    most = max(map(len, turns.values()), default=0)
    return {key: spellings[key].most_common(1)[0][0] for key in turns if 2 * len(turns[key]) > most}


def _figure(text: str) -> int | None:
    """An accountant's (5) is -5."""
    found = re.fullmatch(r"([-−–(+]?) ?(\d{1,6})(?:[.,]0+)?\)?", text)
    return int(found[2]) * (1 if found[1] in "+" else -1) if found else None
