"""Matches text to item names, and to an action's forms such as "Giving {item} to {player}"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from network.graph.spelling import plain

PLACEHOLDER = re.compile(r"\{(\w+)\}")
ARTICLE = re.compile(r"^\W*(a|an|the|one|1)\s+", re.IGNORECASE)


def bare(text: str) -> str:
    """The letters and digits alone, in lower case."""
    return "".join(filter(str.isalnum, plain(text)))


def find_item(text: str, items: Iterable[str]) -> str | None:
    """An item by its name, or by a word that only it has: "hat", "chocolate"."""
    said = bare(ARTICLE.sub("", text))
    found = [item for item in items if said == bare(item) or said in map(bare, item.split())]
    return found[0] if len(found) == 1 else None


def fill(form: str, args: Sequence[str]) -> str:
    return _template(form).format(*args)


def pattern(form: str) -> str:
    """The form as a rules page shows it."""
    return PLACEHOLDER.sub(r"\1", form.replace("{stop}", "station"))


def matches(form: str, text: str) -> Iterator[list[tuple[str, str]]]:
    """Each way to read the text as this form, as pairs of placeholder and words."""
    for expression in _expressions(form):
        if found := expression.fullmatch(text):
            yield [(name, words.strip()) for name, words in found.groupdict().items()]


@cache
def _template(form: str) -> str:
    return PLACEHOLDER.sub("{}", form)


@cache
def _expressions(form: str) -> list[re.Pattern[str]]:
    """A name may contain the word between two arguments, so its first and last place are both tried."""
    parts = PLACEHOLDER.split(form)
    widths = (".+?", ".+") if len(parts) > 3 else (".+",)
    return [re.compile(_expression(parts, width), re.IGNORECASE) for width in widths]


def _expression(parts: list[str], width: str) -> str:
    pieces = []
    for index, part in enumerate(parts):
        words = r"\W*+".join(re.findall(r"\w+", part))
        if index % 2:
            pieces.append(f"(?P<{part}>{width})")
        elif words:
            start = r"\b" if index else r"\W*+"
            end = r"\W*+" if index == len(parts) - 1 else r"\b" if index else ""
            pieces.append(start + words + end)
    return "".join(pieces)
