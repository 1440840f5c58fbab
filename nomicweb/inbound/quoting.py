"""Telling what the sender of a reply wrote from what they quote.

A quotation is marked with ">", or else follows a line such as "On Friday, Ann wrote:" or a block of headers.
One with no marks runs to the last line of our letter, or else to the end.
"""

import re

from nomicweb.notices.replies import LAST_LINE

LONGEST_INTRODUCTION = 300
FULL_LINE = 65
"""A mail program may fold a quoted line as long as this, and leave the rest of it unmarked."""

QUOTED = re.compile(r"\s*[>＞]")
WROTE = re.compile(
    r"\b(wrote|writes|schrieb|écrit|escribió|scritto|schreef|skrev|escreveu|napisał|napsal|kirjoitti|írta)\b"
    r"|пишет|писал|写道|寫道|書きました|작성",
    re.IGNORECASE,
)
WHEN = re.compile(r"\b(19|20)\d\d(?!\d)|\b\d{1,2}[:/.]\d\d\b")
OPENING = re.compile(r"\W*(on|am|le|el|il|op|den|em|dne|w dniu)\s", re.IGNORECASE)
RULE = re.compile(
    r"\s*-{2,} ?((original|forwarded|reply) message|ursprüngliche nachricht|message d.origine"
    r"|mensaje original|messaggio originale|oorspronkelijk bericht|original|原始邮件) ?-*\s*"
    r"|\s*begin forwarded message:\s*",
    re.IGNORECASE,
)
FROM = re.compile(
    r"[\s*]*(from|von|de|da|van|fra|från|od|lähettäjä|от|差出人|发件人|보낸 사람)[\s*]*[:：]", re.IGNORECASE
)
HEADER = re.compile(
    r"[\s*]*(sent|date|to|cc|subject|reply-to|importance|gesendet|datum|an|betreff|envoyé|à|objet"
    r"|enviado(?: el)?|para|asunto|inviato|oggetto|verzonden|aan|onderwerp"
    r"|sendt|skickat|til+|emne|ämne|件名|主题)[\s*]*[:：]",
    re.IGNORECASE,
)
END_OF_OURS = re.compile(r"\s+".join(map(re.escape, LAST_LINE.split())))


def own_words(text: str, greeting: str = "") -> str:
    """The lines that are not quoted. `greeting` is the first line of the letter that the reply answers."""
    lines = _unmarked(text.splitlines())
    start = next((place for place, line in enumerate(lines) if line is None), len(lines))
    above, below = ("\n".join(line or "" for line in part) for part in (lines[:start], lines[start:]))
    if END_OF_OURS.search(above):  # Our letter, with nothing to introduce it.
        before = END_OF_OURS.split(above)[0]
        above, below = before.partition(greeting)[0] if greeting and greeting in before else "", above + below
        above = above.rpartition("\n")[0]
    *quoted, after = END_OF_OURS.split(below)
    # What follows is the reply if nothing came before. Otherwise it is such as a company's footer.
    after = after.strip() if quoted else ""
    return "\n-- \n".join(filter(None, [above.strip(), after]))


def _unmarked(lines: list[str]) -> list[str | None]:
    """With marked quotations and their introductions made blank. None stands where any other begins."""
    kept: list[str | None] = []
    place = 0
    while place < len(lines):
        if length := _introduction(lines, place):
            place += length
            while place < len(lines) and not lines[place].strip():
                place += 1
            is_marked = place < len(lines) and QUOTED.match(lines[place])
            kept.append("" if is_marked else None)
        else:
            kept.append("" if QUOTED.match(lines[place]) or _is_folded_quote(lines, place) else lines[place])
            place += 1
    return kept


def _is_folded_quote(lines: list[str], place: int) -> bool:
    if not 0 < place < len(lines) - 1:
        return False
    before, line, after = lines[place - 1 : place + 2]
    is_between = QUOTED.match(before) and QUOTED.match(after)
    return bool(is_between) and FULL_LINE <= len(before) < 80 and len(line) < 80 - FULL_LINE


def _introduction(lines: list[str], place: int) -> int:
    """How many lines, from that one, introduce a quotation."""
    ahead = [line[:LONGEST_INTRODUCTION] for line in lines[place : place + 12]]
    first = ahead[0]
    if not first.strip() or QUOTED.match(first):
        return 0
    headers = [number for number, line in enumerate(ahead) if HEADER.match(line) or FROM.match(line)]
    block = next((number for number in range(1, 12) if number not in headers), 12)
    if RULE.fullmatch(first):
        return block
    # Some put the date or the subject first. "To" could begin a letter to the GM.
    if (FROM.match(first) and {1, 2} & set(headers)) or (
        block > 2 and 0 in headers and any(map(FROM.match, ahead[:block]))
    ):
        return block
    for length in (1, 2, 3):
        if len(ahead) >= length and _is_attribution(ahead[:length], ahead[length:]):
            return length
    return 0


def _is_attribution(lines: list[str], following: list[str]) -> bool:
    """Such as "On Friday, Ann <ann@example.org> wrote:", which may have been folded."""
    if not all(line.strip() and not QUOTED.match(line) for line in lines):
        return False
    # A line of the reply may stand right above it, so a folded one must open as they do.
    if len(lines) > 1 and not (WHEN.search(lines[0]) and (OPENING.match(lines[0]) or "<" in lines[0])):
        return False
    if len(lines) > 1 and any(OPENING.match(line) for line in lines[1:]):
        return False
    text = " ".join(lines).strip()
    is_marked = QUOTED.match(next(filter(str.strip, following), ""))
    signs = sum(
        map(bool, (WROTE.search(text), WHEN.search(text), "@" in text, is_marked, OPENING.match(text)))
    )
    return text.endswith((":", "：", "--")) and signs >= 2 and bool(WROTE.search(text) or "@" in text)
