"""Long texts, such as reports, that a notice refers to and does not copy.

A reference is "kind:key". The app that owns a kind registers a function from keys to their texts. So a text
is stored once however many are told, and what is later hidden in it is hidden in every inbox.
"""

from collections.abc import Callable, Collection

_READERS: dict[str, Callable[[list[str]], list[str]]] = {}


def register(kind: str, reader: Callable[[list[str]], list[str]]) -> None:
    _READERS[kind] = reader


def read(references: Collection[str]) -> dict[str, str]:
    """The text of each reference, with one call for each kind."""
    texts: dict[str, str] = {}
    for kind, reader in _READERS.items():
        if ours := [each for each in set(references) if each.startswith(f"{kind}:")]:
            texts.update(zip(ours, reader([each.partition(":")[2] for each in ours]), strict=True))
    return texts
