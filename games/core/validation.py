"""Tidying and limiting what people type."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec.structs import replace

from games.core.errors import Refused
from games.engine.info import Info
from games.engine.protocol import FREE_TEXT_LIMIT, ORDER_LIMIT, Verdict
from games.engine.ranked import LIST_LIMIT
from games.engine.registry import name_key
from games.models.seats import NAME_LIMIT

REASON_LIMIT = 500
REPORT_LIMIT = 30_000
BRIEF_LIMIT = 10_000
# Control characters, lone surrogates, byte-order marks, and the marks that reverse the direction of text.
UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]"
)


def paragraphs(text: str, what: str, limit: int, *, required: bool = True) -> str:
    if len(text) > 2 * limit:
        raise _too_long(what, len(text), limit)
    text = unicodedata.normalize("NFC", UNPRINTABLE.sub("", "\n".join(text.splitlines()))).strip()
    if len(text) > limit:
        raise _too_long(what, len(text), limit)
    if required and not text:
        raise Refused(f"The {what} is empty.")
    return text


def line(text: str, what: str, limit: int, *, required: bool = True) -> str:
    return " ".join(paragraphs(text, what, limit, required=required).split())


def order(text: str, info: Info, *, required: bool = True) -> str:
    if info.free_text:
        return paragraphs(text, "entry", FREE_TEXT_LIMIT, required=required)
    if info.whole_rounds:
        return paragraphs(text, "list", LIST_LIMIT, required=required)
    return line(text, "order", ORDER_LIMIT, required=required)


def ruling(verdict: Verdict, *, needs_report: bool = True) -> Verdict:
    return replace(
        verdict,
        report=paragraphs(verdict.report, "report", REPORT_LIMIT, required=needs_report),
        brief=paragraphs(verdict.brief, "text for the next turn", BRIEF_LIMIT, required=False),
    )


def reason(text: str) -> str:
    return line(text, "reason", REASON_LIMIT)


def pseudonym(text: str, info: Info, taken: Iterable[str]) -> str:
    name = line(text, "pseudonym", NAME_LIMIT)
    if set(name) & set("[]:"):
        raise Refused(
            "A pseudonym cannot have a colon or square brackets, since orders are written with them."
        )
    if not any(character.isalnum() for character in name):
        raise Refused("A pseudonym needs at least one letter or digit.")
    if name_key(name) in map(name_key, info.reserved_names):
        raise Refused(f"“{name}” means something else in {info.title}. Choose another pseudonym.")
    for other in taken:
        if name_key(other) == name_key(name):
            raise Refused(f"This game already has a “{other}”. Choose another pseudonym.")
    return name


def _too_long(what: str, length: int, limit: int) -> Refused:
    return Refused(f"The {what} has {length:,} characters, and the limit is {limit:,}.")
