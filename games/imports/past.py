"""A record, replayed and checked against what the site can hold. Nothing here writes."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from games.core import validation
from games.core.errors import Refused
from games.correspondence.steps import PressDraft
from games.engine.adjustments import Draw, Excuse, GMRuling, Refund, Skip
from games.engine.english import quoted
from games.engine.errors import Faults
from games.engine.info import Info
from games.engine.names import find_name
from games.engine.protocol import Rules, Standings
from games.engine.record import Record, RecordError, encode
from games.engine.replay import Replay, Stage
from games.engine.report import describe_ruling
from games.models import Press
from network.models import Network, digest_of

MOST_TURNS = 2000
MOST_PRESS = 2000


@dataclass(frozen=True)
class Past:
    record: Record
    rules: Rules[Any]
    stages: list[Stage]
    network: Network | None
    names: list[str]
    """The table's players, and then any newcomers."""
    press: list[tuple[str | None, Press]]
    """Unsaved rows, each with its author."""

    @property
    def standings(self) -> Standings:
        return self.rules.standings(self.stages[-1].step.state)

    @property
    def fines(self) -> list[str]:
        """For the GM to look over, since a slip in a record's order is amended as any other is."""
        return [
            f"Turn {stage.turn}, {describe_ruling(ruling).removesuffix('.')}. Fined {ruling.fines}."
            for stage in self.stages
            for ruling in stage.step.rulings
            if ruling.fines
        ]


def check_past(record: Record) -> Past:
    """Raises Faults, with all that can be found."""
    if len(record.turns) > MOST_TURNS or len(record.press) > MOST_PRESS:
        raise Faults([f"The limits are {MOST_TURNS:,} turns and {MOST_PRESS:,} pieces of press."])
    faults: list[str] = []
    stages: list[Stage] = []
    try:
        game = Replay(record := _numbered(_storable(record)))
    except RecordError as error:
        raise Faults([str(error)]) from None
    try:
        stages.extend(game.stages())
    except RecordError as error:
        faults.append(str(error))
    if game.outcome and not faults:
        faults.append(f"The game is over, so there is nothing to go on with. {game.outcome.reason}")
    rules = game.rules
    rows = (row.player for row in rules.standings(game.state).rows)
    names = [
        name for name in dict.fromkeys([*record.players, *rows]) if name not in rules.info.reserved_names
    ]
    _check_pseudonyms(names, rules.info, faults)
    _check_rulings(record, faults)
    if b"\\u0000" in encode(replace(record, press=(), published=None)):
        faults.append("The record has a NUL character (\\u0000), which the site cannot store.")
    past = Past(record, rules, stages, _network(rules, faults), names, _press(record, names, faults))
    if faults:
        raise Faults(faults)
    return past


def _storable(record: Record) -> Record:
    """Without the characters that the site takes from nobody, and what it says of the turn still to come."""
    turns = tuple(
        {name: text and validation.UNPRINTABLE.sub("", text) for name, text in turn.items()}
        for turn in record.turns
    )
    kept = (
        each
        for each in record.adjustments
        if not (isinstance(each, Excuse | Draw) and each.after == len(turns))
    )
    return replace(record, turns=turns, adjustments=tuple(kept))


def _numbered(record: Record) -> Record:
    """Where a turn is a round, one that starts from a position must go on under its own number."""
    start = Replay(record)
    before = start.rules.round(start.state) - 1 if start.rules.info.simultaneous and start.to_play else 0
    if not before or any(isinstance(each, Skip) for each in record.adjustments):
        return record
    later = (replace(each, after=each.after + before) for each in record.adjustments)
    moved = (replace(each, turn=each.turn + before) if isinstance(each, Refund) else each for each in later)
    return replace(
        record,
        turns=(*[{}] * before, *record.turns),
        adjustments=(Skip(after=0, turns=before), *moved),
        press=tuple(replace(letter, turn=letter.turn + before) for letter in record.press),
    )


def _check_pseudonyms(names: list[str], info: Info, faults: list[str]) -> None:
    for place, name in enumerate(names):
        try:
            if validation.pseudonym(name, info, names[:place]) != name:
                raise Refused("It has stray spaces or marks in it.")
        except Refused as refusal:
            faults.append(f"Player {place + 1}, {quoted(name)}: {refusal}")


def _check_rulings(record: Record, faults: list[str]) -> None:
    """A longer one could be neither shown quickly nor corrected."""
    for each in record.adjustments:
        if isinstance(each, GMRuling):
            try:
                validation.ruling(each.verdict, needs_report=False)
            except Refused as refusal:
                faults.append(f"The ruling on turn {each.after + 1}: {refusal}")


def _network(rules: Rules[Any], faults: list[str]) -> Network | None:
    """Only the owner adds networks, so the record's must be one that the site has."""
    if (graph := rules.table.graph) is None:
        return None
    network = Network.objects.filter(digest=digest_of(graph.data)).order_by("version").last()
    if network is None:
        faults.append(
            f"The site does not have the record's network, {quoted(graph.data.name)}. Import that first."
        )
    return network


def _press(record: Record, names: list[str], faults: list[str]) -> list[tuple[str | None, Press]]:
    rows = []
    for place, letter in enumerate(record.press, 1):
        author = None if letter.author is None else find_name(letter.author, names)
        try:
            if letter.author is not None and author is None:
                raise Refused(f"{quoted(letter.author)} is not a player.")
            if not 0 <= letter.turn <= len(record.turns):
                raise Refused(f"It is for turn {letter.turn}, which has not been played.")
            row = PressDraft(letter.text, letter.dateline, anonymous=author is None).cleaned()
        except Refused as refusal:
            faults.append(f"Press {place}: {refusal}")
        else:
            row.turn_number = row.held_for = letter.turn
            rows.append((author, row))
    return rows
