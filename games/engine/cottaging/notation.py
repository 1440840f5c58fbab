"""Reads an order as two halves, option and extra, since an amendment keeps whichever is good."""

import re
import unicodedata
from typing import NamedTuple

from games.engine.cottaging.plays import (
    BUNS,
    DANGLIES,
    EXTRAS,
    FINGERS,
    HANDCUFFS,
    NO_EXTRA,
    OPTIONS,
    TONGUE,
    WARRANT_CARD,
)
from games.engine.english import listed, quoted
from games.engine.errors import Ambiguous, Illegal, OrderError, Unreadable
from games.engine.names import name_key
from games.engine.protocol import ORDER_LIMIT

WORDS = {
    "fingers": FINGERS,
    "tongue": TONGUE,
    "danglies": DANGLIES,
    "buns": BUNS,
    "warrantcard": WARRANT_CARD,
    "warrant": WARRANT_CARD,
    "wc": WARRANT_CARD,
    "handcuffs": HANDCUFFS,
    "cuffs": HANDCUFFS,
    "hc": HANDCUFFS,
}
TWO_WORDS = re.compile(r"\b(?:(warrant)[\W_]+(card)|(hand)[\W_]+(cuffs)|(no)[\W_]+(extra)s?)\b")
FILLERS = frozenset({"a", "i", "my", "noextra", "only", "play", "please", "the"})
JOINS = re.compile(r"[+&,;/]|\b(?:and|plus|with)\b")


class Order(NamedTuple):
    """Each half is what was meant, or else why it cannot be played."""

    option: str | OrderError
    extra: str | OrderError


def parse(text: str, player: str) -> Order:
    if len(text) > ORDER_LIMIT:
        return Order(Unreadable(f"An order may have {ORDER_LIMIT:,} characters at most.", "rule 2"), NO_EXTRA)
    parts = _parts(_unsigned(text, player))
    named = dict.fromkeys(WORDS[word] for part in parts for word in part if word in WORDS)
    options = [name for name in named if name in OPTIONS]
    extras = [name for name in named if name in EXTRAS]
    stray_option, stray_extra = _strays(parts, has_option=bool(options))
    return Order(_option(options, stray_option), _extra(extras, stray_extra))


def _unsigned(text: str, player: str) -> str:
    signature, colon, order = text.rpartition(":")
    return order if colon and name_key(signature) == name_key(player) else text


def _parts(text: str) -> list[list[str]]:
    """The words on each side of a plus sign, or of whatever stands for one."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    plain = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    plain = TWO_WORDS.sub(lambda match: "".join(match.groups("")), plain)
    parts = [
        [word for word in re.findall(r"[^\W_]+|\?+", part) if word not in FILLERS]
        for part in JOINS.split(plain)
    ]
    return [part for part in parts if part]


def _strays(parts: list[list[str]], has_option: bool) -> tuple[str, str]:
    """The unknown words that stand where the option should be, and where the extra should be."""
    option: list[str] = []
    extra: list[str] = []
    for part in parts:
        names = {WORDS[word] for word in part if word in WORDS}
        if len(parts) == 1:
            is_option = not has_option
        elif names:
            is_option = names.isdisjoint(EXTRAS)
        else:
            is_option = not has_option and not option
        (option if is_option else extra).extend(word for word in part if word not in WORDS)
    return " ".join(option), " ".join(extra)


def _option(named: list[str], stray: str) -> str | OrderError:
    if len(named) > 1:
        return Ambiguous(f"The order names {listed(named)}, but a play has one option.", "rule 2", named)
    if named and not stray:
        return named[0]
    fault = f"{quoted(stray)} is not an option" if stray else "The order names no option"
    return Unreadable(f"{fault}: play {listed(OPTIONS, 'or')}.", "rule 2")


def _extra(named: list[str], stray: str) -> str | OrderError:
    if len(named) > 1:
        return Illegal("The Warrant Card and the Handcuffs cannot be played together.", "rule 5")
    if stray:
        return Unreadable(
            f"{quoted(stray)} is not an extra: add {listed(EXTRAS, 'or')}, or neither.", "rule 2"
        )
    return named[0] if named else NO_EXTRA
