"""A fault in a network, and the error that lists them."""

from collections.abc import Iterable
from typing import NamedTuple


class Fault(NamedTuple):
    """`table` is a file's name or a record's key. `row` counts from 1, and is None for the whole table."""

    table: str
    row: int | None
    message: str

    def __str__(self) -> str:
        place = self.table if self.row is None else f"{self.table}, row {self.row}"
        # A file's own control characters must not reach a terminal.
        return "".join(char if char.isprintable() else "\ufffd" for char in f"{place}: {self.message}")


class NetworkError(ValueError):
    """A network cannot be used. The message has a line for each fault, then for each note."""

    def __init__(self, faults: Iterable[Fault], notes: Iterable[Fault] = ()) -> None:
        self.faults, self.notes = tuple(faults), tuple(notes)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults + self.notes))


def quoted(text: str) -> str:
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"
