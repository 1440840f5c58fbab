"""A CSV cell to and from the type of a row's field, however a spreadsheet spelt it."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from network.graph.errors import quoted
from network.graph.spelling import key

YES = ("yes", "y", "true", "t", "1", "1.0", "x")
NO = ("no", "n", "false", "f", "0", "0.0", "-")
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[-=+@]")
NUMBER = re.compile(r"[-+]?(\d{1,9}([.,]\d{0,20})?|[.,]\d{1,20})([eE][-+]?\d{1,2})?")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060]")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class BadCell(ValueError):
    """`placeholder` lets the row's other cells, and the rows that refer to it, still be checked."""

    def __init__(self, wanted: str, placeholder: object) -> None:
        super().__init__(wanted)
        self.placeholder = placeholder

    def message(self, column: str, text: str) -> str:
        return f"The {column} column needs {self}, " + (f"not {quoted(text)}." if text else "but is empty.")


@cache
def reader(kind: Any) -> Callable[[str], object]:
    """The function that reads a cell of this type, or raises BadCell."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return reader(next(arg for arg in args if arg is not NoneType))
    if origin is Literal:
        return partial(_choice, args)
    if origin is tuple:
        return _zones if args[0] is int else partial(_list, reader(args[0]))
    plain: dict[type, Callable[[str], object]] = {str: _text, int: _whole, float: _number, bool: _flag}
    return plain[kind]


def unescape(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def written(value: object) -> str:
    """A cell that reads back as `value`, and that no spreadsheet takes for a formula."""
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int | float):
        return f"{value:.10f}".rstrip("0").rstrip(".")
    text = "|".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"'{text}" if FORMULA.match(text) else text


def _text(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).split())


def _list(read: Callable[[str], object], cell: str) -> tuple[object, ...]:
    items = cell.strip("| ").split("|") if "|" in cell else cell.splitlines()
    return tuple(read(item.strip()) for item in items)


def _number(cell: str) -> float:
    cell = cell.replace("−", "-")
    if THOUSANDS.fullmatch(cell):
        raise BadCell("a number with no thousands separator and a full stop before any decimals", 1)
    if not NUMBER.fullmatch(cell):
        raise BadCell("a number", 1)
    return float(cell.replace(",", "."))


def _whole(cell: str) -> int:
    if not (number := _number(cell)).is_integer():
        raise BadCell("a whole number", 1)
    return int(number)


def _zones(cell: str) -> tuple[int, ...]:
    """Zones. Fare tables write the boundary of 2 and 3 as 2.5, or as 2,5 with a decimal comma."""
    if cell == "6,5":
        raise BadCell("5|6 or 6|7, since a comma could mean either", (1,))
    if half := re.fullmatch(r"(\d{1,9})[.,]50*", cell):
        return int(half[1]), int(half[1]) + 1
    items = re.split(r"\s*[|/,;+&]\s*|\s+", re.sub(r"[.,]0+$", "", cell))
    if not all(re.fullmatch(r"\d{1,9}", item) for item in items):
        raise BadCell("a whole number, or two as in 2|3", (1,))
    return tuple(map(int, items))


def _flag(cell: str) -> bool:
    if cell.casefold() not in YES + NO:
        raise BadCell("yes or no", False)
    return cell.casefold() in YES


def _choice(choices: tuple[object, ...], cell: str) -> object:
    for choice in choices:
        if key(str(choice)) == key(cell):
            return choice
    raise BadCell(f"one of {', '.join(str(choice) for choice in choices if choice != '')}", None)
