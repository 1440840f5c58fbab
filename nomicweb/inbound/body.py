"""A message's text, whatever its charset and whether it came plain, flowed or as HTML."""

import re
from email.message import EmailMessage, MIMEPart
from html.parser import HTMLParser
from typing import NamedTuple

from charset_normalizer import from_bytes

MOST_CHARACTERS = 500_000
"""With its quotation and any markup."""
QUOTE_MARKS = re.compile(r"(>*) ?(.*)", re.DOTALL)
BLOCKS = {"div", "li", "tr", "hr", "ol", "ul", "pre", "table", "blockquote", "h1", "h2", "h3", "h4", "p"}
UNSEEN = {"style", "script", "title"}
VOID = {"br", "hr", "img", "meta", "link", "input", "col", "wbr"}
QUOTATIONS = re.compile(r"gmail_quote|yahoo_quoted|protonmail_quote|zmail_extra")
SIGNATURES = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature_block|\bsignature\b", re.IGNORECASE
)
DEEPEST = 200


class Body(NamedTuple):
    content: str
    is_html: bool = False
    is_flowed: bool = False
    deletes_spaces: bool = False

    @property
    def text(self) -> str:
        """With ">" before each quoted line."""
        if self.is_html:
            return _Markup.read(self.content)
        return _unflowed(self.content, self.deletes_spaces) if self.is_flowed else self.content


def body_of(message: EmailMessage) -> Body:
    """The plain part, unless that is missing or blank. Attachments are not read."""
    for subtype in ("plain", "html"):
        if (part := message.get_body((subtype,))) and (content := _decoded(part)).strip():
            flowed, delsp = (str(part.get_param(name, "")).lower() for name in ("format", "delsp"))
            return Body(content, subtype == "html", flowed == "flowed", delsp == "yes")
    return Body("")


def _decoded(part: MIMEPart) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    try:
        return data.decode(part.get_content_charset() or "utf-8").removeprefix("\ufeff")
    except (LookupError, ValueError):  # Its charset is missing, unknown or untrue.
        return str(
            from_bytes(data, cp_isolation=["utf_8", "cp1252", "latin_1"], threshold=float("inf")).best()
        )


def _unflowed(text: str, deletes_spaces: bool) -> str:
    """Join the lines that end in a space (RFC 3676)."""
    paragraphs: list[tuple[str, list[str]]] = []
    goes_on = False
    for line in text.splitlines():
        found = QUOTE_MARKS.fullmatch(line)
        assert found
        marks, words = found.groups()
        if not (goes_on and marks == paragraphs[-1][0]) or words == "-- ":
            paragraphs.append((marks, []))
        goes_on = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if goes_on and deletes_spaces else words)
    return "\n".join(marks + "".join(pieces) for marks, pieces in paragraphs)


class _Element(NamedTuple):
    tag: str
    is_quoted: bool = False
    is_unseen: bool = False
    keeps_lines: bool = False


class _Markup(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("")]
        self.lines: list[str] = []
        self.words: list[str] = []
        self.numbers: dict[int, int] = {}
        """The last number given in each ordered list, by its depth."""

    @classmethod
    def read(cls, html: str) -> str:
        parser = cls()
        parser.feed(f"{html}<p>")
        return "\n".join(parser.lines)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in BLOCKS or tag == "br":
            self._end_line(even_if_blank=tag == "br")
        if tag in ("li", "p") and self.open[-1].tag == tag:  # Their end tags may be left out.
            self.open.pop()
        names = " ".join(value or "" for name, value in attrs if name in ("class", "id"))
        outer = self.open[-1]
        if tag == "li" and outer.tag == "ol":
            self.numbers[len(self.open)] += 1
            self.words.append(f"{self.numbers[len(self.open)]}. ")
        elif tag in ("td", "th"):
            self.words.append(" ")
        elif SIGNATURES.search(names) and not outer.is_quoted:
            self._end_line()
            self.lines.append("-- ")
        if tag not in VOID and len(self.open) < DEEPEST:
            is_quoted = outer.is_quoted or tag == "blockquote" or bool(QUOTATIONS.search(names))
            # Struck-out words are ones that the writer has taken back.
            is_unseen = outer.is_unseen or tag in UNSEEN or tag in ("s", "strike", "del")
            self.open.append(_Element(tag, is_quoted, is_unseen, outer.keeps_lines or tag == "pre"))
            self.numbers[len(self.open)] = 0

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS:
            self._end_line()
        tags = [element.tag for element in reversed(self.open)]
        if tag in tags:
            del self.open[-tags.index(tag) - 1 :]

    def handle_data(self, data: str) -> None:
        if not self.open[-1].is_unseen:
            first, *others = data.split("\n") if self.open[-1].keeps_lines else [data]
            self.words.append(first)
            for line in others:
                self._end_line(even_if_blank=True)
                self.words.append(line)

    def _end_line(self, *, even_if_blank: bool = False) -> None:
        written = "".join(self.words)
        # Outlook writes a blank line as a paragraph with one hard space.
        if written.strip() or even_if_blank or "\xa0" in written:
            self.lines.append(("> " if self.open[-1].is_quoted else "") + " ".join(written.split()))
        self.words = []
