"""Reading a reply: which words are its orders, and what else it asks for.

Words that are passed over are never lost without a word. They are in `unread`, for the receipt.
"""

import re
from dataclasses import dataclass, field

from games.core import validation
from games.core.errors import Refused
from games.correspondence.steps import PressDraft
from games.engine import ranked
from games.engine.chat import DOUBT_PATTERNS
from games.orders.sections import DELIMITER, GOODBYE, Kind, Section, Writer, sections_of

MOST_CHARACTERS = 30_000
MOST_LINES = 500
MOST_SECTIONS = 60
MOST_SENTENCES = 100
"""In which to look for an order. The rules are asked about each."""

SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bSt\.)\s+(?=[A-Z])")
CONTINUES = re.compile(r"[+\[(&]|(?:with|and|plus|via|then)\b", re.IGNORECASE)
SECOND_THOUGHT = re.compile(
    r"\W*(?:p\.?p?\.?s\b\W*)?(?:if|unless|or|but|otherwise|actually|instead|scrap|scratch|ignore|cancel|wait|oops"
    r"|correction|on second thoughts?|make (?:it|that)|no[,!.])",
    re.IGNORECASE,
)
POSTSCRIPT = re.compile(r"\W*p\.?p?\.?s\b", re.IGNORECASE)


@dataclass
class Reply:
    orders: dict[int, str] = field(default_factory=dict)
    """By turn."""
    choices: list[str] | None = None
    """A ranked list to wait for their turn. An empty one withdraws the last."""
    press: list[PressDraft] = field(default_factory=list)
    letters: list[tuple[str, str]] = field(default_factory=list)
    """Whom each is for, and its text."""
    votes: list[str] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    plain: str = ""
    """What had no label, where that was not to be taken for an order."""
    unread: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        asked = (self.orders, self.press, self.letters, self.votes, self.words, self.plain)
        return self.choices is None and not any(asked)


def read_reply(text: str, writer: Writer, turn: int, *, plain_is_order: bool = True) -> Reply:
    """`turn` is the one that it answers, and which an order with no number is for."""
    lines = [
        line.rstrip()
        for line in validation.paragraphs(text, "reply", MOST_CHARACTERS, required=False).splitlines()
    ]
    if (count := sum(map(bool, lines))) > MOST_LINES:
        raise Refused(f"The reply has {count:,} lines, and the limit is {MOST_LINES}.")
    sections = sections_of(_without_blank_runs(lines), writer)
    if len(sections) > MOST_SECTIONS:
        raise Refused(f"The reply has {len(sections)} parts, and the limit is {MOST_SECTIONS}.")
    reply = Reply()
    plain = [line for each in sections if each.kind == Kind.PLAIN for line in (*each.lines, "")]
    if plain_is_order and not any(each.kind in (Kind.ORDER, Kind.LIST) for each in sections):
        plain += [] if any(map(writer.mentions_order, plain)) else _order_after_prose(sections, writer)
    for section in sections:
        _add(reply, section, writer, turn)
    afterthoughts = [
        line
        for each in sections
        if each.kind == Kind.SIGN_OFF
        for line in each.lines
        if is_afterthought(line, writer)
    ]
    reply.unread = [line for line in reply.unread if line not in afterthoughts]
    if not plain_is_order:
        reply.plain = "\n".join(plain).strip()
        reply.unread += afterthoughts
    elif writer.is_free_text:
        _add_order(reply, turn, "\n".join(plain).strip(), "\n\n")
    else:
        _add_plain(reply, [*plain, *afterthoughts], writer, turn)
    return reply


def press_in(section: Section) -> PressDraft:
    return PressDraft(section.text, section.title, section.is_unsigned)


def _without_blank_runs(lines: list[str]) -> list[str]:
    return [line for before, line in zip(["", *lines], lines, strict=False) if line or before]


def _add(reply: Reply, section: Section, writer: Writer, turn: int) -> None:
    match section.kind:
        case Kind.ORDER:
            order, unread = (section.text, []) if writer.is_free_text else _order_among(section.lines, writer)
            _add_order(reply, turn if section.turn is None else section.turn, order or section.text)
            reply.unread += unread if order else []
        case Kind.LIST if writer.is_ranked:
            _add_order(reply, turn, section.text, "\n")
        case Kind.LIST:
            reply.choices = [*(reply.choices or []), *_choices_in(section)]
        case Kind.PRESS:
            reply.press.append(press_in(section))
        case Kind.LETTER:
            reply.letters.append((section.title, section.text))
        case Kind.VOTE:
            reply.votes.append(section.text)
        case Kind.WORD:
            reply.words.add(section.title)
        case Kind.SIGN_OFF | Kind.SIGNATURE:
            # A dash or a rule in the middle of an entry looks like the start of a signature.
            lines = (line for line in section.lines if line and not DELIMITER.fullmatch(line))
            reply.unread += [line for line in lines if writer.is_free_text or writer.mentions_order(line)]


def _add_order(reply: Reply, turn: int, text: str, joint: str = ", ") -> None:
    """Two for one turn are put together, so that the rules refuse them if they differ."""
    earlier = reply.orders.get(turn, "")
    if text and text.casefold() != earlier.casefold():
        reply.orders[turn] = f"{earlier}{joint}{text}" if earlier else text


def _add_plain(reply: Reply, lines: list[str], writer: Writer, turn: int) -> None:
    order, unread = _order_among(lines, writer)
    is_labelled = turn in reply.orders or reply.choices is not None
    if is_labelled and not (writer.is_order(order) or any(map(SECOND_THOUGHT.match, lines))):
        order, unread = "", [line for line in lines if line]
    elif is_labelled and not order and turn in reply.orders:
        order, unread = " ".join(unread), []
    elif not order and reply.is_empty:  # The rules may be able to say what was meant.
        order, unread = (unread[0], []) if len(unread) == 1 else ("", unread)
    _add_order(reply, turn, order, "\n" if writer.is_ranked else ", ")
    reply.unread += unread


def _order_among(lines: list[str], writer: Writer) -> tuple[str, list[str]]:
    """The order, without the chat round it, since a report prints an order as it was written."""
    if (count := sum(len(SENTENCE_END.split(line)) for line in lines if line)) > MOST_SENTENCES:
        raise Refused(
            f"The reply has {count:,} sentences with no label, and the limit is {MOST_SENTENCES}. "
            "Put “Press:” or “To GM:” before what is not your order."
        )
    kept: list[str] = []
    unread: list[str] = []
    is_beside_order = False
    for line in map(str.strip, lines):
        is_beside_order &= bool(line)
        for piece in filter(None, SENTENCE_END.split(line)):
            casts_doubt = is_beside_order and any(each.search(piece) for each in DOUBT_PATTERNS.values())
            if kept and GOODBYE.fullmatch(piece):
                unread += [piece] if writer.mentions_order(piece) else []
            elif writer.mentions_order(piece) or writer.is_order(piece):
                kept += [] if piece.casefold() in map(str.casefold, kept) else [piece]
                is_beside_order = True
            elif (
                casts_doubt
                or (is_beside_order and CONTINUES.match(piece))
                or (kept and SECOND_THOUGHT.match(piece))
            ):
                kept.append(piece)
            elif piece.endswith(":") and any(each.search(piece) for each in DOUBT_PATTERNS.values()):
                kept.append(piece)  # Such as "If Bob has moved:" or "For next turn:".
            else:
                unread.append(piece)
    if writer.is_ranked:
        return "".join(
            f"{' ' if CONTINUES.match(piece) else chr(10)}{piece}" for piece in kept
        ).strip(), unread
    return " ".join(kept), unread


def _order_after_prose(sections: list[Section], writer: Writer) -> list[str]:
    """An order that stands by itself under the press or a letter, taken out of it."""
    for section in sections:
        written = [place for place, line in enumerate(section.lines) if line.strip()]
        if (
            section.kind in (Kind.PRESS, Kind.LETTER)
            and len(written) > 1
            and writer.is_order(section.lines[written[-1]])
        ):
            return [section.lines.pop(written[-1])]
    return []


def is_afterthought(line: str, writer: Writer) -> bool:
    """Whether a line that follows "Cheers" and a name is more likely a change of mind than an address."""
    return bool(POSTSCRIPT.match(line) or SECOND_THOUGHT.match(line)) and writer.mentions_order(line)


def is_chat(line: str, writer: Writer) -> bool:
    """Whether a line beside an order can be no part of it, even misspelt."""
    is_sentence = len(line.split()) > 2 and not (CONTINUES.match(line) or SECOND_THOUGHT.match(line))
    return is_sentence and not writer.mentions_order(line)


def _choices_in(section: Section) -> list[str]:
    choices = list(ranked.lines_of(section.text))
    if not choices:
        raise Refused("The list is empty. Put an order on each line under it, or write “List: none”.")
    return [] if section.text.lower().strip(".") in ("none", "clear") else choices
