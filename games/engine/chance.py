"""Seeded chance that anyone can check once the seed is published."""

import hashlib
import hmac
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


def commitment(seed: str) -> str:
    """The hash that is published at gamestart, so that the seed cannot be changed later."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """Draws that depend only on the seed and a label, never on earlier draws or on Python's version.

    A game builds each label from the position ("turn 3/Ann/nmr"), so a corrected turn, or a game continued
    from a printed position, gets the same draws.
    """

    __slots__ = ("_given", "_key")

    def __init__(self, seed: str, given: Mapping[str, str] | None = None) -> None:
        """`given` has the results, by label, of choices that were drawn before the game was imported."""
        self._key, self._given = seed.encode(), given or {}

    def below(self, label: str, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. With 256 bits to divide, the bias is immeasurable."""
        return int.from_bytes(hmac.digest(self._key, label.encode(), "sha256"), "big") % limit

    def choice(self, label: str, items: Sequence[T]) -> T:
        """One of `items`, which must be in an order that does not vary between runs."""
        if label in self._given:
            for item in items:
                if str(item) == self._given[label]:
                    return item
        return items[self.below(label, len(items))]

    def shuffled(self, label: str, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(f"{label}/{place}", len(left))) for place in range(len(left))]
