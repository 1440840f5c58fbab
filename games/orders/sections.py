"""Parting what a player wrote into orders, press, letters and the rest. Replies and pasted batches share it.

A line such as "Press:" or "Turn 5:" begins a section. What has no label is plain, until a signature.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from games.engine.chat import GREETING, SIGN_OFF
from games.engine.errors import Illegal, OrderError
from games.engine.names import find_name
from games.engine.protocol import ORDER_LIMIT, Rules
from games.orders.queries import read_order

LONGEST_PLAIN_ORDER = 200
LONGEST_SIGN_OFF = 60
LINES_AFTER_FREE_TEXT = 6


class Kind(Enum):
    PLAIN = auto()
    ORDER = auto()
    LIST = auto()
    PRESS = auto()
    LETTER = auto()
    VOTE = auto()
    WORD = auto()
    """One that stands alone on its line, such as "help"."""
    GREETING = auto()
    SIGN_OFF = auto()
    """From "Cheers" on. An afterthought may follow it."""
    SIGNATURE = auto()
    """From "-- " on."""


def _label(source: str) -> re.Pattern[str]:
    return re.compile(rf"[\s*_]*(?:p\.?p?\.?s\b[.:]? *)?(?:{source})[*_]*(?P<rest>.*)", re.IGNORECASE)


COLON = r"[*_]* ?[:：]"
ENDS = rf"(?:{COLON}| [-–—] |$)"
LABELS = {
    Kind.PRESS: _label(
        r"(?:my )?(?P<unsigned>anon(?:ymous)? |unsigned |gr[ae]y )?press"
        rf"(?: ?\((?P<title>[^()]{{1,80}})\)| from (?P<place>[^:]{{1,80}})(?=:))?{ENDS}"
    ),
    Kind.ORDER: _label(
        rf"(?:(?:my )?(?:orders?|moves?|entry) )?(?:for )?(?:turn ?#?|t(?=\d+:))(?P<number>\d{{1,6}})\b"
        rf"(?:{COLON}|[.)]| ?[-–—=])?"
        rf"|(?:my )?(?:orders?|entry){ENDS}"
    ),
    Kind.LIST: _label(rf"(?:my )?(?:(?:ranked |waiting )?list|(?:waiting|standing) orders){ENDS}"),
    Kind.VOTE: _label(rf"(?:my |i )?vote(?:{COLON}| (?=(?:yes|no|for|against)\W*$))"),
    Kind.LETTER: _label(
        r"(?:(?:private )?(?:letter|message|note) (?:to|for) |to |(?=(?:gm|team|table)\W{0,3}:))"
        rf"(?:the |my )?(?P<title>[^:：]{{1,40}}?){COLON}"
    ),
}
CHANNELS = {"gm": "gm", "team": "team", "table": "table", "all": "table", "everyone": "table"}
BARE_CHANNEL = re.compile(r"[\s*_]*(?:gm|team|table)\b", re.IGNORECASE)
ANOTHER_LABEL = re.compile(r"[,;.] +(?=turn ?\d{1,6} ?:|press:)", re.IGNORECASE)
WORD = re.compile(r"\W*(help|stop|unsubscribe|not ready|ready|insist)(?: please)?\W*", re.IGNORECASE)
NUMBERED = re.compile(r"\s*(?:\d{1,2}[.):]|[•·*-])\s+")
FIRST_OF_A_LIST = re.compile(r"\s*1[.):]\s+")
HELLO = re.compile(rf"\s*(?:{GREETING})(?: [\w'’.-]+){{0,3}} ?(?P<comma>,)?[!.:]*\s*", re.IGNORECASE)
GOODBYE = re.compile(
    rf"\s*(?:{SIGN_OFF})(?:[,!. –—-]+(?P<name>[^\W\d][\w'’.-]*(?: [\w'’.-]+){{0,2}}))?[,!. ]*", re.IGNORECASE
)
DELIMITER = re.compile(
    r"\s*(?:--|__+|—|(?:sent (?:from|with|via) |get outlook for ).{1,80})\s*", re.IGNORECASE
)


@dataclass(frozen=True)
class Writer:
    """Whose words they are, and what their game would make of them."""

    rules: Rules[Any] | None
    """None before the gamestart."""
    state: Any
    player: str
    actor: str
    players: Sequence[str]

    @property
    def is_free_text(self) -> bool:
        return self.rules is not None and self.rules.info.free_text

    @property
    def is_ranked(self) -> bool:
        """Whether an order is itself a ranked list."""
        return self.rules is not None and self.rules.info.whole_rounds

    @property
    def has_lists(self) -> bool:
        return self.rules is not None and (self.is_ranked or not self.rules.info.simultaneous)

    @cached_property
    def _known(self) -> dict[str, bool]:
        return {}

    def is_order(self, text: str) -> bool:
        """Whether the text, all of it, is one order, legal or not."""
        if self.rules is None or self.is_free_text or not 0 < len(text.strip()) <= LONGEST_PLAIN_ORDER:
            return False
        if text not in self._known:
            reading = read_order(self.rules, self.state, self.actor, text)
            is_understood = isinstance(reading, Illegal) and self.mentions_order(text)
            self._known[text] = is_understood or not isinstance(reading, OrderError)
        return self._known[text]

    def mentions_order(self, text: str) -> bool:
        if self.rules is None or self.is_free_text:
            return False
        return len(text) > ORDER_LIMIT or self.rules.mentions_order(self.state, text)


@dataclass
class Section:
    kind: Kind
    lines: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    """Where each line stood."""
    title: str = ""
    """A dateline, or whom a letter is for."""
    turn: int | None = None
    is_unsigned: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def sections_of(lines: Sequence[str], writer: Writer) -> list[Section]:
    sections = [Section(Kind.PLAIN)]
    for place, whole in enumerate(lines):
        is_prose = (
            writer.is_free_text or sections[-1].kind in (Kind.PRESS, Kind.LETTER) or not _is_order_line(whole)
        )
        for line in [whole] if is_prose else ANOTHER_LABEL.split(whole):
            if begun := _begun_by(line, lines[place + 1 :], sections, writer):
                sections.append(begun)
                begun.lines = begun.lines or [line]
                begun.places.append(place)
            else:
                sections[-1].lines.append(line)
                sections[-1].places.append(place)
    return [section for section in sections if section.text or section.kind != Kind.PLAIN]


def _is_order_line(line: str) -> bool:
    return not (LABELS[Kind.PRESS].match(line) or LABELS[Kind.LETTER].match(line))


def _begun_by(line: str, following: Sequence[str], before: list[Section], writer: Writer) -> Section | None:
    current = before[-1]
    if not line.strip():
        return None
    if DELIMITER.fullmatch(line):
        return Section(Kind.SIGNATURE)
    if labelled := _labelled(line, current, writer):
        return labelled
    if current.kind in (Kind.SIGNATURE, Kind.SIGN_OFF):
        return None
    has_begun = any(each.text for each in before if each.kind != Kind.GREETING)
    if _signs_off(line, following, current, writer, has_begun=has_begun):
        return Section(Kind.SIGN_OFF)
    if current.kind in (Kind.PRESS, Kind.LETTER):
        return None
    word = WORD.fullmatch(line)
    is_alone = not (has_begun or any(following))
    if word and (not writer.is_free_text or (is_alone and word[1].lower() in ("help", "unsubscribe"))):
        return Section(Kind.WORD, title=word[1].lower())
    hello = None if has_begun else HELLO.fullmatch(line)
    if hello and (hello["comma"] or not (writer.is_free_text or writer.mentions_order(line))):
        return Section(Kind.GREETING)
    is_awaited = current.kind == Kind.ORDER and not current.text  # As under "Turn 3:".
    if current.kind != Kind.LIST and writer.has_lists and FIRST_OF_A_LIST.match(line) and not is_awaited:
        return Section(Kind.LIST)
    return Section(Kind.PLAIN) if _has_ended(current, line, writer) else None


def _has_ended(section: Section, line: str, writer: Writer) -> bool:
    if section.kind in (Kind.ORDER, Kind.LIST):
        goes_on = writer.is_free_text or (section.kind == Kind.LIST and NUMBERED.match(line))
        is_numbered = section.kind == Kind.LIST and NUMBERED.match(section.text)
        has_gap = bool(section.text) and not section.lines[-1].strip()
        return not goes_on and (has_gap or bool(is_numbered and not writer.mentions_order(line)))
    return section.kind != Kind.PLAIN


def _labelled(line: str, current: Section, writer: Writer) -> Section | None:
    for kind, pattern in LABELS.items():
        if not (found := pattern.match(line)):
            continue
        parts, rest = found.groupdict(), found["rest"].strip()
        title, turn = (parts.get("title") or parts.get("place") or "").strip(), parts.get("number")
        is_unsigned = bool(parts.get("unsigned")) or title.lower() in ("anonymous", "unsigned")
        if kind == Kind.PRESS and is_unsigned:
            title = "" if title.lower() in ("anonymous", "unsigned") else title
        if kind == Kind.LETTER and not _is_a_recipient(title, writer):
            continue
        # Prose may begin "Turn 3 was a shambles", and an entry may number its answers as it likes.
        is_prose = not (writer.mentions_order(rest) if current.kind == Kind.PLAIN else writer.is_order(rest))
        if turn and rest and is_prose and not found.string[: found.start("rest")].rstrip("*_").endswith(":"):
            continue
        if writer.is_free_text:
            if _is_part_of_an_entry(kind, line, current):
                continue
        elif turn and rest and current.kind in (Kind.PRESS, Kind.LETTER) and not writer.mentions_order(rest):
            continue
        return Section(kind, [rest], title=title, turn=int(turn) if turn else None, is_unsigned=is_unsigned)
    return None


def _is_part_of_an_entry(kind: Kind, line: str, current: Section) -> bool:
    """An entry may hold "Vote: Bob", "Team: Santos" or "Order: Primates", and none of it may go elsewhere."""
    if kind == Kind.LETTER:
        return bool(BARE_CHANNEL.match(line))
    if kind == Kind.ORDER:
        return current.kind in (Kind.PLAIN, Kind.ORDER) and bool(current.text)
    return kind in (Kind.LIST, Kind.VOTE)


def _is_a_recipient(name: str, writer: Writer) -> bool:
    """A misspelt name counts, or a private letter could be printed with the press above it."""
    if name.lower() in CHANNELS or find_name(name, writer.players):
        return True
    return not writer.is_free_text and len(name.split()) <= 2 and not writer.mentions_order(name)


def _signs_off(
    line: str, following: Sequence[str], current: Section, writer: Writer, *, has_begun: bool
) -> bool:
    if len(line) > LONGEST_SIGN_OFF:
        return False
    found = GOODBYE.fullmatch(line)
    if (
        found
        and found["name"]
        and not found["name"][0].isupper()
        and not find_name(found["name"], [writer.player])
    ):
        found = None
    if writer.is_free_text:  # "Love" or "Best" may be the answer to a quiz.
        stands_apart = not current.text or not current.lines[-1].strip() or "," in line
        return bool(found) and stands_apart and sum(map(bool, following)) <= LINES_AFTER_FREE_TEXT
    if not has_begun:
        return (
            bool(found)
            and not writer.mentions_order(line)
            and (line.rstrip().endswith(",") or not any(following))
        )
    return bool(found) or (
        find_name(line.strip(" -–—~."), [writer.player]) is not None and not writer.is_order(line)
    )
