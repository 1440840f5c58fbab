"""A feed's tables, read a row at a time and within the limits."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import IO

from network.graph import Fault, NetworkError
from network.graph.archive import BOUNDED, DAMAGED, base_name
from network.graph.encoding import check_encoding

MOST_BYTES = 500 * 2**20
MOST_UNPACKED = 4 * 2**30
MOST_SHRINKING = 200
"""Real tables shrink some 5 to 40 times in a zip."""
SMALL = 2**20
LONGEST_LINE = 20_000
MOST_FAULTS = 20
REQUIRED = ("routes.txt", "trips.txt", "stop_times.txt", "stops.txt")
OPTIONAL = ("transfers.txt", "frequencies.txt")


def is_feed(path: Path) -> bool:
    if path.is_dir():
        return any((path / name).exists() for name in REQUIRED)
    try:
        with zipfile.ZipFile(path) as archive:
            return any(base_name(entry).lower() in REQUIRED for entry in archive.infolist())
    except DAMAGED:
        return False


class Feed:
    """A folder or a zip. Faults in rows are gathered, and `check` raises them."""

    def __init__(self, path: Path, encoding: str = "") -> None:
        check_encoding(encoding or "utf-8")
        self.path, self.encoding, self.faults = path, encoding or "utf-8", list[Fault]()
        if path.is_dir():
            self.sizes = {
                name: (path / name).stat().st_size for name in REQUIRED + OPTIONAL if (path / name).exists()
            }
        else:
            self._entries = self._list_entries()
            self.sizes = {name: entry.file_size for name, entry in self._entries.items()}
        self.faults += [
            Fault(name, None, "The file is missing.") for name in REQUIRED if name not in self.sizes
        ]
        if sum(self.sizes.values()) > MOST_UNPACKED:
            self.faults.append(
                Fault("The feed", None, f"Its tables are over the limit of {MOST_UNPACKED >> 30} GB.")
            )
        self.check()

    def fault(self, name: str, row: int | None, message: str) -> None:
        self.faults.append(Fault(name, row, message))
        if len(self.faults) >= MOST_FAULTS or row is None:
            self.check()

    def check(self) -> None:
        if self.faults:
            raise NetworkError(self.faults)

    def rows(
        self, name: str, needed: str, optional: str = "", progress: Callable[[float], object] = bool
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's number, and its cells in those columns. A missing cell or optional column is empty."""
        if not self.sizes.get(name) and name in OPTIONAL:
            return
        number = 0
        try:
            with self._open(name) as file:
                text = io.TextIOWrapper(file, self.encoding, newline="")
                reader = csv.reader(iter(partial(text.readline, LONGEST_LINE), ""), skipinitialspace=True)
                numbered = enumerate(reader, 1)
                number, header = next(((n, row) for n, row in numbered if any(_titles(row))), (1, []))
                if not header and name in OPTIONAL:
                    return
                width, pick = len(header), itemgetter(*_places(name, number, header, needed, optional))
                for number, row in numbered:
                    if not number % 50_000:
                        progress(file.tell() / self.sizes[name])
                    if any(row):
                        row += [""] * (max(width - len(row), 0) + 1)
                        yield number, pick(row)
        except NetworkError:
            raise
        except UnicodeError:
            self.fault(
                name, None, f"This is not {self.encoding} text. Name its encoding, such as windows-1252."
            )
        except csv.Error:
            raise NetworkError(
                [Fault(name, number + 1, "A cell is too long. Is a closing quote missing?")]
            ) from None
        except DAMAGED:
            self.fault(name, None, "This cannot be read. The zip may be damaged or locked.")

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if self.path.is_dir():
            with (self.path / name).open("rb") as file:
                yield file
        else:
            with zipfile.ZipFile(self.path) as archive, archive.open(self._entries[name]) as file:
                yield file

    def _list_entries(self) -> dict[str, zipfile.ZipInfo]:
        """A zip gives no more of a file than it declares, so a bomb is known before anything is unpacked."""
        if self.path.stat().st_size > MOST_BYTES:
            self.fault("The feed", None, f"The zip is over the limit of {MOST_BYTES >> 20} MB.")
        entries: dict[str, zipfile.ZipInfo] = {}
        with zipfile.ZipFile(self.path) as archive:
            for entry in archive.infolist():
                if (name := base_name(entry).lower()) not in REQUIRED + OPTIONAL:
                    continue
                if name in entries:
                    self.fault(name, None, "The zip has two of these. Import one feed at a time.")
                if entry.compress_type not in BOUNDED:
                    self.fault(name, None, "The zip uses an unusual compression. Make it again with Deflate.")
                if entry.file_size > max(SMALL, MOST_SHRINKING * entry.compress_size):
                    self.fault(
                        name,
                        None,
                        f"It unpacks to over {MOST_SHRINKING} times its size, as no real table does.",
                    )
                entries[name] = entry
        return entries


def _titles(row: list[str]) -> list[str]:
    return [title.strip('\ufeff" ').lower() for title in row]


def _places(name: str, number: int, header: list[str], needed: str, optional: str) -> list[int]:
    """Where each column is in a row, or -1 for an optional one that is absent."""
    titles, columns = _titles(header), f"{needed} {optional}".split()
    if set(titles).isdisjoint(columns):
        message = f"A GTFS table begins with its columns’ names, such as {columns[0]}, with commas between."
        raise NetworkError([Fault(name, number, message)])
    if missing := [column for column in needed.split() if column not in titles]:
        raise NetworkError(Fault(name, number, f"There is no {column} column.") for column in missing)
    return [titles.index(column) if column in titles else -1 for column in columns]
