"""The columns of a pasted spreadsheet, as its heading row names them."""

import csv
import re
from dataclasses import dataclass
from typing import NamedTuple, Self

DELIMITERS = "\t,;|"
NAME = re.compile(r"\W*(name|player|pseudonym|seat)s?\W*", re.IGNORECASE)
ORDER = re.compile(r"\W*(order|play|move|option|extra|station|action)s?\W*", re.IGNORECASE)


class Row(NamedTuple):
    name: str
    order: str
    ignored: list[tuple[str, str]]
    """The title and text of each other cell that is not empty."""


@dataclass(frozen=True)
class Columns:
    delimiter: str
    titles: list[str]

    @classmethod
    def from_heading(cls, text: str) -> Self | None:
        """The columns, if the line has a title for the name and one for the order."""
        for delimiter in DELIMITERS:
            titles = _cells(text, delimiter)
            if sum(map(bool, map(NAME.fullmatch, titles))) == 1 and any(map(ORDER.fullmatch, titles)):
                return cls(delimiter, titles)
        return None

    def read(self, text: str) -> Row:
        """Cells with no title belong to the order, which may have had the delimiter in it."""
        name, order, ignored = "", [], []
        for index, cell in enumerate(_cells(text, self.delimiter)):
            title = self.titles[index] if index < len(self.titles) else ""
            if NAME.fullmatch(title):
                name = cell
            elif cell and (not title or ORDER.fullmatch(title)):
                order.append(cell)
            elif cell:
                ignored.append((title, cell))
        return Row(name, ", ".join(order), ignored)


def _cells(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in cells]
