"""Quotations, lists and plurals, for messages and reports."""

from collections.abc import Iterable


def quoted(text: object, limit: int = 60) -> str:
    """Someone's own words, cut to fit in a message."""
    words = str(text)
    return f'"{words[:limit]}..."' if len(words) > limit else f'"{words}"'


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in "Ann, Bob and Cy"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def count(number: int, noun: str) -> str:
    """As in "1 hop" and "2 hops"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def capitalised(words: str) -> str:
    """To begin a sentence. Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]
