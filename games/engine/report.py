"""Reports as plain text, the same from a replay as from what the host stored."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from games.engine.adjustments import (
    Adjustment,
    Amendment,
    Award,
    Draw,
    Ending,
    Excuse,
    GMRuling,
    Import,
    Reseed,
    Skip,
)
from games.engine.chance import commitment
from games.engine.english import listed, quoted
from games.engine.protocol import ORDER_LIMIT, Event, Rules, Ruling, Standings
from games.engine.record import Record
from games.engine.replay import Replay, Stage

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def turn_story(heading: str, rulings: Sequence[Ruling], events: Iterable[Event]) -> str:
    """One turn's orders and what came of them."""
    return _paragraphs(
        underlined(heading, "-"),
        _lines(line for ruling in rulings for line in _ruling_lines(ruling)),
        _lines(line for event in events for line in event.text_lines()),
    )


def position_report(rules: Rules[Any], state: Any) -> str:
    outcome = rules.outcome(state)
    return _paragraphs(
        standings_table(rules.standings(state)),
        _lines(rules.document(state).splitlines()),
        plain(outcome.reason) if outcome else "",
    )


def game_report(record: Record) -> str:
    """Every report of a game, and who is to play if it goes on."""
    game = Replay(record)
    reports = [_stage_report(game, stage) for stage in game.stages()]
    to_play = plain(f"To play: {listed(game.to_play)}.") if game.to_play else ""
    return _paragraphs(underlined(record.title or game.rules.info.title, "="), *reports, to_play)


def _stage_report(game: Replay, stage: Stage) -> str:
    heading = f"Turn {stage.turn}" if stage.turn else "Gamestart"
    is_skipped = stage.turn and not (stage.adjustment or stage.step.rulings)
    if is_skipped or isinstance(stage.adjustment, GMRuling | Skip):  # A ruling is in its turn's report.
        return ""
    if stage.adjustment:
        if note := _describe_adjustment(stage.adjustment):
            return plain(note)
        heading = f"After {heading.lower()}"
    step, is_amendment = stage.step, isinstance(stage.adjustment, Amendment)
    return _paragraphs(
        turn_story(heading, step.rulings, step.events),
        _house_rules(game.rules) if is_amendment or (not stage.turn and game.rules.table.house) else "",
        position_report(game.rules, step.state),
    )


def _house_rules(rules: Rules[Any]) -> str:
    table = rules.table
    sayings = rules.in_turn.amendable(table.version, table.graph, table.options).changes({}, table.house)
    return _lines(["House rules from now on:", *([f"  {saying}" for saying in sayings] or ["  None."])])


def _describe_adjustment(adjustment: Adjustment) -> str:
    """A sentence for the kinds that leave the position alone."""
    match adjustment:
        case Excuse():
            return f"An NMR in the next turn is not fined for {listed(adjustment.actors)}."
        case Reseed():
            return f"Later draws come from a new seed, with the hash {commitment(adjustment.seed)}."
        case Draw():
            return f"The draw {quoted(adjustment.label)} was made elsewhere, and gave {adjustment.result}."
        case Import():
            return adjustment.describe()
        case Award():
            return f"By the Speaker's ruling, {adjustment.describe()}."
        case Ending():
            return adjustment.outcome.reason
    return ""


def _ruling_lines(ruling: Ruling) -> list[str]:
    """An order of several lines is quoted, so that it cannot pass for part of the report."""
    if "\n" not in ruling.played:
        return [describe_ruling(ruling)]
    return [f"{ruling.actor}:", *(f"> {line}".rstrip() for line in ruling.played.splitlines())]


def describe_ruling(ruling: Ruling) -> str:
    played = f"{ruling.actor}: {ruling.played}"
    if ruling.ruling == "amended":
        return f"{played}, amended from {quoted(ruling.ordered, ORDER_LIMIT)}. {ruling.reason}"
    return f"{played} (NMR)" if ruling.ruling == "nmr" else played


def standings_table(standings: Standings) -> str:
    rows = [("Player", *standings.columns)]
    rows += [(f"{row.player} (out)" if row.out else row.player, *row.cells) for row in standings.rows]
    columns = [_column([plain(cell) for cell in cells]) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))


def _column(cells: Sequence[str]) -> list[str]:
    """Cells padded to one width, numbers to the right."""
    width = max(map(_width, cells))
    numbers = all(map(is_number, cells[1:]))
    pads = [" " * (width - _width(cell)) for cell in cells]
    return [pad + cell if numbers else cell + pad for cell, pad in zip(cells, pads, strict=True)]


def is_number(cell: str) -> bool:
    return cell.removeprefix("-").replace(".", "", 1).isdecimal()


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF") for char in text if not unicodedata.combining(char)
    )


def plain(line: str) -> str:
    """Players' words must not start a line of the report, or steer a terminal."""
    return CONTROLS.sub(" ", line)


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(map(plain, lines))


def underlined(heading: str, mark: str) -> str:
    return f"{plain(heading)}\n{mark * _width(heading)}"


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
