"""Reads an order as two halves, option and extra, since an amendment keeps whichever is good."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from games.catalogue.cottaging.rules.plays import (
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
from games.engine import chat
from games.engine.english import listed, quoted
from games.engine.errors import Ambiguous, Illegal, OrderError, Unreadable
from games.engine.names import strict_key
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
NONE = re.compile(
    r"\b(?:(?:no|without(?:\s+an|\s+any)?)[\W_]+extras?|none|nothing(?:\s+else)?|n/a|on\s+its\s+own|alone)\b",
    re.IGNORECASE,
)
PADDING = re.compile(
    r"\b(?:just|also|using|(?:option|extra)\s*[:=])(?!\w)|\b(?:option|extra)[:=]", re.IGNORECASE
)
UNCLEAR = "unclear"


class Order(NamedTuple):
    """Each half is what was meant, or else why it cannot be played."""

    option: str | OrderError
    extra: str | OrderError

    @property
    def fault(self) -> OrderError | None:
        return next((half for half in self if isinstance(half, OrderError)), None)

    @property
    def plain(self) -> str:
        """Words that every rules version reads as these halves."""
        return " + ".join(half if isinstance(half, str) else UNCLEAR for half in self if half)


class _Faulty(Unreadable):
    """Carries an order with a bad half out of `chat.read`."""

    def __init__(self, order: Order, fault: OrderError) -> None:
        super().__init__(fault.message, fault.rule)
        self.order = order


def parse(text: str, player: str, players: Collection[str] = (), turn: int | None = None) -> Order:
    """The order by the newest rules. A label is checked against `players` and `turn`, if they are given."""
    if len(text) > ORDER_LIMIT:
        return _too_long()
    context = chat.Context(
        own=(player,),
        players=players,
        rule="rule 2",
        mentions_order=mentions_play,
        resembles_order=lambda words: bool(get_close_matches(words.casefold(), WORDS, cutoff=0.75)),
        numbers={"turn": turn, "round": turn} if turn else {},
        phrases=NONE.findall(text),
    )
    try:
        return chat.read(text, context, lambda core: _whole(chat.without_asides(core, context)))
    except _Faulty as faulty:
        return faulty.order
    except chat.Doubtful as doubt:
        return _in_doubt(doubt)
    except OrderError as error:
        return Order(error, NO_EXTRA)


def parse_version_1(text: str, player: str) -> Order:
    return _too_long() if len(text) > ORDER_LIMIT else _halves(_unsigned(text, player))


def mentions_play(text: str) -> bool:
    return bool(_named(text))


def _named(text: str) -> set[str]:
    return {WORDS[word] for part in _parts(text) for word in part if word in WORDS}


def _too_long() -> Order:
    return Order(Unreadable(f"An order may have {ORDER_LIMIT:,} characters at most.", "rule 2"), NO_EXTRA)


def _whole(text: str) -> Order:
    """The order, if both its halves can be read."""
    text, nones = NONE.subn(" ", text)
    order = _halves(PADDING.sub(" ", text))
    if nones and order.extra in EXTRAS:
        message = f"The order asks both for the {order.extra} and for no extra."
        order = Order(order.option, Ambiguous(message, "rule 2"))
    if order.fault:
        raise _Faulty(order, order.fault)
    return order


def _in_doubt(doubt: chat.Doubtful) -> Order:
    """The option stands only if the doubt is about the extra alone, as in "Buns, but not the Handcuffs"."""
    before, after = _named(doubt.before), _named(doubt.after)
    options = before.intersection(OPTIONS)
    stands = len(options) == 1 and after and after.issubset(EXTRAS)
    return Order(options.pop() if stands else doubt, doubt if (before | after) & set(EXTRAS) else NO_EXTRA)


def _halves(text: str) -> Order:
    parts = _parts(text)
    named = dict.fromkeys(WORDS[word] for part in parts for word in part if word in WORDS)
    options = [name for name in named if name in OPTIONS]
    extras = [name for name in named if name in EXTRAS]
    stray_option, stray_extra = _strays(parts, has_option=bool(options))
    return Order(_option(options, stray_option), _extra(extras, stray_extra))


def _unsigned(text: str, player: str) -> str:
    signature, colon, order = text.rpartition(":")
    return order if colon and strict_key(signature) == strict_key(player) else text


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
