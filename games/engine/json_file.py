"""Reads JSON as editors and shells save it, within limits of size and nesting."""

import json
from typing import Any, NoReturn

from games.engine.english import quoted

SIZE_LIMIT = 5 * 1024 * 1024
NESTING_LIMIT = 64
TOO_DEEP = f"The file nests lists and objects more than {NESTING_LIMIT} deep."


class JSONFileError(ValueError):
    """The message names the cause."""


def read_json(data: bytes, limit: int = SIZE_LIMIT) -> Any:
    if len(data) > limit:
        raise JSONFileError(f"The file is larger than {limit >> 20} MB.")
    value = _parse(_text(data))
    _check_nesting(value)
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise JSONFileError("The file has a \\u escape that is only half of a character.") from None
    return value


def _text(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise JSONFileError(
            f"The file is not UTF-8 or UTF-16 text (byte {error.start}). Save it as UTF-8."
        ) from None
    if not text.strip():
        raise JSONFileError("The file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parse(text: str) -> Any:
    # Unlike msgspec, the standard parser gives a line and column, and lets us see a repeated key.
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number, parse_constant=_constant)
    except json.JSONDecodeError as error:
        raise JSONFileError(
            f"The file is not JSON. {error.msg}: line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise JSONFileError(TOO_DEEP) from None
    except JSONFileError:
        raise
    except ValueError:
        raise JSONFileError("The file has a number with thousands of digits.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise JSONFileError(f"The key {quoted(key)} appears twice in one object.")
        found[key] = value
    return found


def _number(text: str) -> float:
    """JSON has one kind of number, so 3.0 is 3."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _constant(name: str) -> NoReturn:
    raise JSONFileError(f"The file is not JSON: {name} is not a number.")


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(NESTING_LIMIT):
        level = [
            child
            for item in level
            if isinstance(item, dict | list)
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    if any(isinstance(item, dict | list) for item in level):
        raise JSONFileError(TOO_DEEP)
