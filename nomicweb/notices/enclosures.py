"""Long texts, such as reports, that a notice refers to and does not copy.

A reference is "kind:key". The app that owns a kind registers a function from the key to the text. So the
text is stored once however many are told, and what is later hidden in it is hidden in every inbox.
"""

from collections.abc import Callable

_READERS: dict[str, Callable[[str], str]] = {}


def register(kind: str, reader: Callable[[str], str]) -> None:
    _READERS[kind] = reader


def read(reference: str) -> str:
    kind, _, key = reference.partition(":")
    return _READERS[kind](key)
