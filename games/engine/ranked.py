"""A ranked list of orders, of which the first that applies and is legal is played."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from games.engine.english import listed, quoted
from games.engine.errors import Ambiguous, OrderError, Unreadable
from games.engine.names import find_name
from games.engine.protocol import ORDER_LIMIT, Rules

MOST_CHOICES = 10
LIST_LIMIT = MOST_CHOICES * ORDER_LIMIT
"""The most characters in a list."""
RULE = "Ranked lists"
BETWEEN_CHOICES = re.compile(r"[\r\n]|[;|](?=\s)(?![^\[]*\])")
LEAD_IN = re.compile(
    r"(?:(?:\(?\d{1,2}[.):]|[-*•](?=\s)|(?:choice \d{1,2}|\w{3,6} choice)\b:?"
    r"|(?:or else|or|else|otherwise|failing that)\b[,:]?)\s*){0,2}",
    re.IGNORECASE,
)
IF = re.compile(r"\(?\bif (?P<piece>.{1,60}?)(?: is|['’]s)? (?:still )?at (?P<rest>.+)", re.IGNORECASE)
THEN = re.compile(r"\s?[:,] ?(?:then )?| then ", re.IGNORECASE)


class Choice(Struct, frozen=True):
    """One of a ranked list of orders, for use only if `piece`, when given, stands at `station`."""

    text: str
    piece: str = ""
    station: str = ""

    def __str__(self) -> str:
        return (
            f"If {self.piece} is at {self.station}: {self.text}" if self.piece or self.station else self.text
        )

    def applies(self, rules: Rules[Any], state: Any) -> bool:
        return not self.piece or rules.pieces(state).get(self.piece) == self.station


class Pick(NamedTuple):
    text: str
    """As it should be filed. It is empty if no choice would do."""
    reading: str
    faults: list[str]
    """Why each earlier choice was passed over."""


def pick(rules: Rules[Any], state: Any, actor: str, choices: Iterable[Choice]) -> Pick:
    faults = []
    for choice in choices:
        if not choice.applies(rules, state):
            faults.append(f"“{choice.text}”: {choice.piece} is not at {choice.station}.")
            continue
        try:
            return Pick(*read_choice(rules, state, actor, choice), faults)
        except OrderError as error:
            faults.append(f"“{choice.text}”: {error}")
    return Pick("", "", faults)


def read_choice(rules: Rules[Any], state: Any, actor: str, choice: Choice) -> tuple[str, str]:
    """Its order as it should be filed, and in standard notation. Raises OrderError."""
    text, refusal = rules.for_filing(state, actor, choice.text)
    if refusal:
        raise refusal
    return text, rules.read(state, actor, text)


def with_condition(rules: Rules[Any], state: Any, text: str, piece: str, station: str) -> Choice:
    """The choice, with its piece and station as the game spells them. Raises Unreadable."""
    pieces, graph = rules.pieces(state), rules.table.graph
    name = find_name(piece, pieces)
    if graph is None or name is None:
        raise Unreadable(f"The condition on “{text}” needs one of these pieces: {', '.join(pieces)}.", RULE)
    found = graph.read_station(station)
    if found.match is None:
        hint = f" Did you mean {listed(found.names, 'or')}?" if found.names else ""
        raise Unreadable(
            f"The condition on “{text}” needs a station, and “{station[:80]}” is none.{hint}", RULE
        )
    return Choice(text, name, found.match)


# A list as text


def write_list(choices: Iterable[Choice]) -> str:
    return "; ".join(map(str, choices))


def lines_of(text: str) -> Iterator[str]:
    """Each choice of a written list, without its number or its "otherwise"."""
    for part in BETWEEN_CHOICES.split(text):
        line = " ".join(part.split())
        lead_in = LEAD_IN.match(line)
        if line := line[lead_in.end() if lead_in else 0 :].rstrip(";| "):
            yield line


def read_line(rules: Rules[Any], state: Any, line: str) -> Choice:
    """A condition comes first, as "If Bob is at Bank: Oval", or last. Raises OrderError."""
    if re.fullmatch(r"(?:\[[^\]]*\]\s*)+", line):
        raise Ambiguous(
            f"{quoted(line)} is no choice by itself. Put it on the line that it belongs to.", RULE
        )
    found = IF.search(line)
    if found is None:
        return Choice(line)
    before, rest = line[: found.start()].strip(" ,"), found["rest"]
    if before and not before.endswith(":"):
        return with_condition(rules, state, before, found["piece"], rest.rstrip(")."))
    # A station's name may have a comma in it, so a colon is tried first.
    faults = []
    for cut in sorted(THEN.finditer(rest), key=lambda cut: ":" not in cut[0])[:4]:
        text = f"{before} {rest[cut.end() :]}".strip()
        try:
            return with_condition(rules, state, text, found["piece"], rest[: cut.start()])
        except Unreadable as fault:
            faults.append(fault)
    raise faults[0] if faults else Unreadable('Write a condition as "If Bob is at Bank: Oval".', RULE)
