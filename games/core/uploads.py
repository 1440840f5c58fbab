"""The text of a file that a GM or an editor brings, and JSON that travels in a hidden field."""

from typing import Any

from games.core.errors import Refused
from games.engine.json_file import JSONFileError, read_json
from network.graph import NetworkError
from network.graph.encoding import DEFAULT_ENCODING, decode

FIELD_LIMIT = 50_000
"""In characters of JSON."""
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def text_of(content: bytes, limit: int, encoding: str = DEFAULT_ENCODING) -> str:
    """`limit` is in bytes, and `encoding` is for a file that is neither UTF-8 nor UTF-16."""
    if len(content) > limit:
        raise Refused(f"The file is larger than {limit >> 20} MB.")
    if content.startswith(WORKBOOKS):
        raise Refused("That is a workbook. Save it as CSV, or copy its cells and paste them.")
    try:
        return decode("The file", content, encoding)[0]
    except NetworkError:
        raise Refused("The file is not text. Save it as UTF-8.") from None


def json_in(written: str) -> Any:
    """None if it is not JSON, or is too long or too deep."""
    try:
        return read_json(written.encode(errors="replace")) if len(written) <= FIELD_LIMIT else None
    except JSONFileError:
        return None
