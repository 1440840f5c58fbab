"""One CSV file as rows of a flat struct. It reads what spreadsheets save."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import FieldInfo, astuple, fields

from network.graph import cells
from network.graph.errors import Fault, NetworkError, quoted

R = TypeVar("R", bound=Struct)

MOST_ROWS = 5000
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 100


class CsvFile(Generic[R]):
    """A file's rows, each with the number that a spreadsheet shows, and the faults in their cells.

    Raises NetworkError if the file cannot be read at all.
    """

    def __init__(self, name: str, text: str, shape: type[R], other_titles: Mapping[str, str] = {}) -> None:
        """`other_titles` leads from what else a column may be called to its field."""
        self.name = name
        self.rows: list[R] = []
        self.numbers: list[int] = []
        self.faults: list[Fault] = []
        self.ignored_columns: list[str] = []
        self._shape = shape
        self._fields = {_column(field.name): field for field in fields(shape)}
        self._other_titles = {_column(title): _column(field) for title, field in other_titles.items()}
        if "\0" in text:
            raise self._error(None, "This is not a CSV file. Save the sheet as CSV (UTF-8).")
        self._read(text.replace("\ufeff", "").rstrip("\x1a"))

    def place(self, row: int | None, message: str) -> Fault:
        """A fault in the file, given its place among the rows."""
        return Fault(self.name, self.numbers[row - 1] if row else None, message)

    def _title(self, written: str) -> str:
        return self._other_titles.get(_column(written), _column(written))

    def _error(self, row: int | None, message: str) -> NetworkError:
        return NetworkError([Fault(self.name, row, message)])

    def _read(self, text: str) -> None:
        delimiter, top, header = self._find_header(text)
        columns = self._columns(top, header)
        width = max(index for index, title in enumerate(header) if title) + 1
        for number, row in islice(self._records(text, delimiter), top, None):
            if not any(row) or row == header:
                continue
            if len(self.rows) + len(self.faults) > MOST_ROWS * len(columns) or len(self.rows) >= MOST_ROWS:
                raise self._error(None, f"There are more than {MOST_ROWS:,} rows.")
            if any(row[width:]):
                message = f"There are more cells than columns. Put quotes round any cell with {delimiter!r}."
                self.faults.append(Fault(self.name, number, message))
            self._add(number, [(field, row[i] if i < len(row) else "") for i, field in columns.items()])

    def _records(self, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
        number = 0
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            for number, row in enumerate(reader, 1):
                yield number, [cells.unescape(cell) for cell in row]
        except csv.Error:
            raise self._error(number + 1, "A cell is too long. Is a closing quote missing?") from None

    def _find_header(self, text: str) -> tuple[str, int, list[str]]:
        """Of the first rows, split in each way, the one that names the most columns."""
        best, found = 0, None
        for delimiter in ",;\t|":
            for number, row in islice(self._records(text[:50_000], delimiter), MOST_TITLE_ROWS):
                named = len(self._fields.keys() & map(self._title, row[:MOST_COLUMNS]))
                if named == len(self._fields):
                    return delimiter, number, row
                if named > best:
                    best, found = named, (delimiter, number, row)
        if found is None:
            titles = ", ".join(field.name for field in self._fields.values())
            raise self._error(None, f"No row names the columns, which are: {titles}.")
        return found

    def _columns(self, number: int, header: list[str]) -> dict[int, FieldInfo]:
        titles = [self._title(title) for title in header[:MOST_COLUMNS]]
        self.ignored_columns = [
            title for title in header[:MOST_COLUMNS] if title and self._title(title) not in self._fields
        ]
        messages = []
        for title, field in self._fields.items():
            if titles.count(title) > 1:
                messages.append(f"There are two {field.name} columns.")
            elif title not in titles and (near := _misspelling(title, self.ignored_columns)):
                messages.append(f"The column {quoted(near)} should be called {field.name}.")
            elif title not in titles and field.required:
                messages.append(f"There is no {field.name} column.")
        if messages:
            raise NetworkError(Fault(self.name, number, message) for message in messages)
        return {index: self._fields[title] for index, title in enumerate(titles) if title in self._fields}

    def _add(self, number: int, row: list[tuple[FieldInfo, str]]) -> None:
        values = {}
        for field, cell in row:
            if cell or field.required:
                try:
                    values[field.name] = cells.reader(field.type)(cell)
                except cells.BadCell as bad:
                    self.faults.append(Fault(self.name, number, bad.message(field.name, cell)))
                    if field.required:
                        values[field.name] = bad.placeholder
        if None not in values.values():
            self.rows.append(self._shape(**values))
            self.numbers.append(number)


def _column(title: str) -> str:
    """A title without its case, punctuation or plural."""
    return re.sub(r"[\W_]", "", title.casefold()).replace("color", "colour").rstrip("s").removesuffix("e")


def _misspelling(title: str, others: list[str]) -> str | None:
    """Other columns are ignored as notes, so a misspelt optional one must be caught here."""
    from difflib import SequenceMatcher

    return next((o for o in others if SequenceMatcher(None, title, _column(o[:60])).ratio() > 0.75), None)


def write_csv(shape: type[R], rows: Iterable[R]) -> bytes:
    """CSV with a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(shape.__struct_fields__)
    writer.writerows(map(cells.written, astuple(row)) for row in rows)
    return text.getvalue().encode("utf-8-sig")
