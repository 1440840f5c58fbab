"""Finding the pseudonym at the start of a pasted line."""

import re
from collections.abc import Iterator

from games.engine.names import find_name
from games.models.seats import NAME_LIMIT

QUOTES = "\"'“”‘’«»*_`"
MARKS = ":：\t,;|=–—-"
EDGES = f" {QUOTES}{MARKS}"
SEPARATOR = re.compile(rf"\s*(?:[-=]>|[{MARKS}])|\s+")
QUOTING = re.compile(r"[>\s]*")
TIME = r"(?:[\d/.-]{6,10},?\s)?\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?(?:,\s[\d/.-]{6,10})?"
BULLET = re.compile(rf"[>\s]*(?:[\[(]?{TIME}[\])]?|#\s?\d{{1,3}}[.)]?|\d{{1,3}}[.),;\t]|[•·+])?")
PIECE = re.compile(r"(.+?)\s*(\([^()]{1,20}\))")
HEADING = re.compile(r"\W*(name|player|pseudonym|seat)s?\W+(order|play|move)s?\W*", re.IGNORECASE)


def _cuts(row: str) -> Iterator[tuple[str, str]]:
    """Each way to part a line into a name and an order, the longest name first."""
    cuts = [cut for cut in SEPARATOR.finditer(row) if cut.start() <= 3 * NAME_LIMIT]
    yield row, ""
    for cut in reversed(cuts):
        rest = row[cut.end() :]
        # Only a tab outranks a colon, or "Ann-Marie: ..." would be taken for Ann's.
        if set(cut[0]) & set(":\t") or ":" not in rest:
            yield row[: cut.start()], " ".join(rest.strip(EDGES).split())


def name_in(text: str, names: list[str]) -> str | None:
    return find_name(text, names) or find_name(text.strip(EDGES), names)


def split_line(row: str, names: list[str]) -> tuple[str, str] | None:
    if HEADING.fullmatch(row):
        return None
    # The plain line is tried first, since a pseudonym may itself begin like a bullet.
    for start in (row, QUOTING.sub("", row, 1), BULLET.sub("", row, 1).lstrip(EDGES)):
        for head, order in _cuts(start):
            if name := name_in(head, names):
                return name, order
            piece = PIECE.fullmatch(head.strip(EDGES))
            if piece and order and (name := find_name(piece[1], names)):
                return name, f"{piece[2]} {order}"
    return None
