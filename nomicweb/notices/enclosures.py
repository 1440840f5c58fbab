"""Long texts, such as reports, that a notice refers to and does not copy.

A reference is "kind:key". The app that owns a kind registers a function from keys to their texts. So a text
is stored once however many are told, and what is later hidden in it is hidden in every inbox.
"""

from collections.abc import Callable, Collection

Reader = Callable[[list[str]], list[str]]

_READERS: dict[str, Reader] = {}
_HTML_READERS: dict[str, Reader] = {}


def register(kind: str, reader: Reader, *, html: Reader | None = None) -> None:
    """`html` gives safe markup for letters. Without it, a letter's HTML is set from the text."""
    _READERS[kind] = reader
    if html:
        _HTML_READERS[kind] = html


def read(references: Collection[str]) -> dict[str, str]:
    """The text of each reference, with one call for each kind."""
    return _read(_READERS, references)


def read_html(references: Collection[str]) -> dict[str, str]:
    """The markup of those whose kind has its own."""
    return _read(_HTML_READERS, references)


def _read(readers: dict[str, Reader], references: Collection[str]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for kind, reader in readers.items():
        if ours := [each for each in set(references) if each.startswith(f"{kind}:")]:
            texts.update(zip(ours, reader([each.partition(":")[2] for each in ours]), strict=True))
    return texts
