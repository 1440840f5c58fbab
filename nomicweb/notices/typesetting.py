"""Setting a notice's plain text for a letter: folded as text, and marked up as HTML."""

import re
import textwrap
from functools import lru_cache
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

WIDTH = 76
GUTTER = re.compile(r" {2,}")
UNDERLINE = re.compile(r"-{3,}|={3,}")

Block = tuple[str, list[str] | list[list[str]]]
"""Its kind, which templates/notices/_blocks.html knows, and its lines or rows."""


# Both are cached, since a report or an issue goes to many readers in a row.
@lru_cache(maxsize=64)
def as_text(text: str) -> str:
    """Fold long prose, and leave links and the columns of a report alone."""
    return "\n".join(
        line if len(line) <= WIDTH or "   " in line else _folded(line) for line in text.splitlines()
    )


@lru_cache(maxsize=64)
def as_html(text: str, site_url: str) -> SafeString:
    """Headings, tables and quotations as a report writes them. Only the site's own addresses are links."""
    blocks: list[Block] = []
    for paragraph in re.split(r"\n\s*\n", text.strip("\n")):
        for kind, lines in groupby(paragraph.splitlines(), lambda line: _kind_of(line, site_url)):
            blocks.append(_block(kind, list(lines)))
    return render_to_string("notices/_blocks.html", {"blocks": blocks})


def _folded(line: str) -> str:
    # A quotation stays one, so that press cannot pass for the host's own words.
    indent = "> " if line.startswith("> ") else ""
    return textwrap.fill(
        line, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _kind_of(line: str, site_url: str) -> str:
    if line.startswith(">"):
        return "quotation"
    return "links" if line.startswith(f"{site_url}/") and " " not in line else "prose"


def _block(kind: str, lines: list[str]) -> Block:
    if kind != "prose":
        return kind, [line.removeprefix(">").strip() for line in lines]
    if len(lines) == 2 and UNDERLINE.fullmatch(lines[1]):
        return "heading", lines[:1]
    if all(line.startswith("    ") for line in lines):
        return "example", [line.strip() for line in lines]
    rows = [GUTTER.split(line.strip()) for line in lines]
    if len(rows) > 1 and len(rows[0]) > 1 and all(len(rows[0]) >= len(row) > 1 for row in rows):
        # A short row has an empty cell somewhere, and only its spacing says where.
        return ("table", rows) if len(set(map(len, rows))) == 1 else ("columns", lines)
    return "prose", lines
