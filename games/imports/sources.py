"""Reading what a GM brings as a record, whether it is one, or a position, or a table."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.engine.chance import commitment
from games.engine.declaration import Declaration
from games.engine.english import listed
from games.engine.errors import Faults
from games.engine.json_file import JSONFileError, read_json
from games.engine.names import name_key
from games.engine.record import FORMAT, Record, RecordError, decode
from games.engine.registry import GAMES

JSON = re.compile(r"^[\s\[]*\{", re.MULTILINE)
"""Even after a stray line, so that the fault is put in JSON's terms."""


class Source(NamedTuple):
    record: Record
    notes: list[str]
    """What was passed over in reading it."""
    is_record: bool
    """Whether it names its own options and network."""


def names_in(text: str) -> list[str]:
    return [" ".join(name.split()) for name in re.split("[,\t]", text) if name.strip()]


def read_source(
    text: str, kind: str = "", options: Mapping[str, Any] | None = None, players: Sequence[str] = ()
) -> Source:
    """`kind`, `options` and `players` say what a position or a table does not. Raises Faults."""
    text = text.replace("\ufeff", "")
    if not text.strip():
        raise Faults(["There is nothing to import: it is empty."])
    if "\0" in text:
        raise Faults(["The file is not text. Save it as UTF-8."])
    if not JSON.search(text[:1000]):
        record, notes = _from_table(text, kind)
        return Source(_seeded(record), notes, is_record=False)
    content, notes = text.encode(errors="replace"), []
    try:
        written = read_json(content)
        if not isinstance(written, dict) or {"format", "game", "seed"} & set(map(name_key, written)):
            return Source(decode(content, strict=True, warn=notes.append), notes, is_record=True)
    except (JSONFileError, RecordError) as error:
        raise Faults([str(error)]) from None
    record = _from_position(written, kind, options or {}, players)
    if not GAMES[kind].info.simultaneous:  # It may have come from the order of keys, which programs change.
        notes.append(
            f"The order of play is {listed(record.players)}. To change it, name the players yourself."
        )
    return Source(_seeded(record), notes, is_record=False)


def _from_table(text: str, kind: str) -> tuple[Record, list[str]]:
    games: list[Declaration] = [game for slug, game in GAMES.declarations.items() if kind in ("", slug)]
    readers = [game.spreadsheet for game in games if game.spreadsheet]
    if len(readers) != 1:
        raise Faults(["This is not JSON, so it is neither a record nor a position."])
    return readers[0](text)


def _from_position(
    written: dict[str, Any], kind: str, options: Mapping[str, Any], players: Sequence[str]
) -> Record:
    """What `nomicweb adjudicate --json` prints will do, since it holds one."""
    position = written["position"] if isinstance(written.get("position"), dict) else written
    if kind not in GAMES:
        raise Faults([f"A position does not say which game it is. Choose from {', '.join(GAMES)}."])
    names = tuple(players or GAMES[kind].players_in(position))
    if not names:
        raise Faults(['The position has no "players". Name them, in the order of play.'])
    return Record(format=FORMAT, game=kind, seed="", players=names, options=dict(options), setup=position)


def _seeded(record: Record) -> Record:
    """Whatever the position leaves to be drawn must come out the same in a preview and in the import."""
    return replace(record, seed=commitment(repr((record.players, record.setup))))
