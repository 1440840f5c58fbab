"""A whole game as one JSON file. docs/record-format.md describes the keys, which are a public contract."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.adjustments import Adjustment
from games.engine.english import quoted
from games.engine.json_file import SIZE_LIMIT, JSONFileError, read_json
from games.engine.names import name_key
from games.engine.protocol import Position, Ruling

FORMAT = 1
ANNOTATIONS = ("title", "press", "seed_hash", "published")
"""The keys that have no effect on play."""
MOST_KEYS_CHECKED = 100

Warn = Callable[[str], None]


class RecordError(Exception):
    """No game could have this record. The message names the cause."""


class Press(Struct, frozen=True, kw_only=True, omit_defaults=True):
    turn: int
    """The report that it came out with."""
    author: str | None
    """None for anonymous press."""
    text: str
    dateline: str = ""


class Published(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the host told its readers, for `verify` to hold against a replay."""

    rulings: tuple[tuple[Ruling, ...], ...]
    """For each turn."""
    position: Position
    """After the last turn and every adjustment."""
    winners: tuple[str, ...]
    later_seed_hashes: tuple[str, ...] = ()
    """One for each Reseed, in order."""


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: str
    title: str = ""
    rules: int | None = None
    network: str | dict[str, Any] | None = None
    seed: str
    seed_hash: str | None = None
    players: tuple[str, ...]
    options: dict[str, Any] = {}
    setup: Position = {}
    turns: tuple[dict[str, str | None], ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    press: tuple[Press, ...] = ()
    published: Published | None = None


def encode(record: Record) -> bytes:
    """UTF-8 JSON, indented for people to read unless that would take it past the size limit."""
    compact = msgspec.json.encode(record)
    indented = msgspec.json.format(compact, indent=1) + b"\n"
    return indented if len(indented) <= SIZE_LIMIT else compact


def load(path: Path, *, strict: bool = False, warn: Warn | None = None, limit: int = SIZE_LIMIT) -> Record:
    try:
        with path.open("rb") as file:
            return decode(file.read(limit + 1), strict=strict, warn=warn, limit=limit)
    except OSError as error:
        raise RecordError(f"The file cannot be read: {error.strerror}.") from None


def decode(data: bytes, *, strict: bool = False, warn: Warn | None = None, limit: int = SIZE_LIMIT) -> Record:
    """The record in a file's bytes. Unless `strict`, an annotation in a shape of its own is left out.

    `warn` is told of each unknown key that looks like a slip for one of ours.
    """
    try:
        written = read_json(data, limit)
    except JSONFileError as error:
        raise RecordError(str(error)) from None
    fields = _fields(written)
    if warn:
        _warn_of_slips(written, warn)
    _check_turns(fields.get("turns"))
    if not strict:
        fields = {key: value for key, value in fields.items() if key not in ANNOTATIONS or _fits(key, value)}
    try:
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        raise RecordError(f"The file is not a record: {error}.") from None


def _fields(written: Any) -> dict[str, Any]:
    """The keys that we know. Others are allowed, so that the format can grow."""
    if not isinstance(written, dict):
        raise RecordError('A record is a JSON object with "format", "game", "seed" and "players".')
    known = Record.__struct_fields__
    for key in written:
        # Ignoring "Turns" would adjudicate a different game without a word.
        if key not in known and len(key) < 30 and name_key(key) in known and name_key(key) not in ANNOTATIONS:
            raise RecordError(f"The key {quoted(key)} must be spelt {quoted(name_key(key))}.")
    if type(written.get("format")) is int and written["format"] != FORMAT:
        raise RecordError(
            f"The record has format {quoted(written['format'])}, and only format {FORMAT} can be read."
        )
    return {key: written[key] for key in known if written.get(key) is not None}


def _warn_of_slips(written: dict[str, Any], warn: Warn) -> None:
    known = Record.__struct_fields__
    unknown = [key for key in written if key not in known and len(key) < 30]
    for key in unknown[:MOST_KEYS_CHECKED]:
        if near := get_close_matches(name_key(key), known, n=1, cutoff=0.75):
            warn(f"The key {quoted(key)} is ignored. Did you mean {quoted(near[0])}?")


def _check_turns(turns: Any) -> None:
    """msgspec's own message would not say whose order is at fault."""
    for number, turn in enumerate(turns if isinstance(turns, list) else (), 1):
        if not isinstance(turn, dict):
            raise RecordError(f"Turn {number} must be an object that maps each player to an order.")
        for name, order in turn.items():
            if not isinstance(order, str | None):
                raise RecordError(f"Turn {number}: the order of {quoted(name)} must be text or null.")


def _fits(key: str, value: Any) -> bool:
    try:
        msgspec.convert(value, Record.__annotations__[key])
    except msgspec.ValidationError:
        return False
    return True
