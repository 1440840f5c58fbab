"""An action's forms, such as "Giving {item} to {player}": filling their blanks, and matching text to them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

BLANK = re.compile(r"\{(\w+)\}")


def fill(form: str, args: Sequence[str]) -> str:
    return _template(form).format(*args)


def pattern(form: str) -> str:
    """The form as a rules page shows it."""
    return BLANK.sub(r"\1", form.replace("{stop}", "station"))


def matches(form: str, text: str) -> Iterator[list[tuple[str, str]]]:
    """Each way to read the text as this form, as pairs of blank and words."""
    for expression in _expressions(form):
        if found := expression.fullmatch(text):
            yield [(blank, words.strip()) for blank, words in found.groupdict().items()]


@cache
def _template(form: str) -> str:
    return BLANK.sub("{}", form)


@cache
def _expressions(form: str) -> list[re.Pattern[str]]:
    """A name may itself contain the word between two blanks, so both its first and last place are tried."""
    parts = BLANK.split(form)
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
