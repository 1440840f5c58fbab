"""Reads an order's arguments: stations, lines, players, items and tokens. Nothing is guessed."""

import re
from collections.abc import Callable

from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.local_names import GOAL_SPELLINGS
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.tokens import COLOURS
from games.catalogue.mornington.rules.turn import Args
from games.catalogue.mornington.rules.wording import ARTICLE, bare
from games.engine.english import listed, quoted
from games.engine.errors import Ambiguous, OrderError, Unreadable
from games.engine.names import find_name_strictly

RULE = "Notation"
MOST_VIA_PARTS = 120
LONGEST_NAME_PARTS = 4
LAST_BRACKET = re.compile(r"(.*)\(([^()]*)\)\W*")
SEPARATOR = re.compile(r"([,;&/>+]|\band\b|\bthen\b)", re.IGNORECASE)
TOKEN_NAMES = {word.lower(): code for code, name in COLOURS.items() for word in (code, name)}


def token_code(text: str) -> str | None:
    return TOKEN_NAMES.get(bare(ARTICLE.sub("", text)).removesuffix("token"))


class ArgumentReader:
    """Each placeholder in an action's form is read by the method of the same name."""

    def __init__(self, game: BaseRules, state: State) -> None:
        self.game, self.state, self.graph = game, state, game.graph
        self.drops_words = game.table.version == 1
        """Rules version 1 overlooks some words that could change an order's meaning."""

    def read(self, placeholder: str, text: str) -> Args:
        method: Callable[[str], str | Args] = getattr(self, placeholder)
        found = method(text)
        return (found,) if isinstance(found, str) else found

    def piece(self, move: str) -> tuple[str, str]:
        """The piece that a Move names, and the rest of the Move."""
        return "", move

    def find(self, text: str) -> str | None:
        is_goal = self.game.table.version > 2 and bare(text) in GOAL_SPELLINGS
        return self.graph.find_station(text) or (self.graph.goal if is_goal else None)

    def station(self, text: str) -> str:
        if found := self.find(text):
            return found
        reading = self.graph.read_station(text)
        said, names = quoted(text.strip()), listed(reading.names, "or")
        if reading.kind == "ambiguous":
            raise Ambiguous(f"{said} could be {names}.", RULE, reading.names)
        advice = f" Did you mean {names}?" if names else ""
        raise Unreadable(f"There is no station {said}.{advice}", RULE, reading.names)

    def stop(self, text: str) -> tuple[str, str]:
        """A station, and its line if one is given."""
        whole = self.find(text)
        # In "Edgware Road (Circle)" the bracket is part of the name; in "Edgware Road (DL)" it is a line.
        if whole and bare(text) == bare(whole):
            return whole, ""
        rest, line = self.split_line(text)
        if whole:
            return whole, line if "(" in whole and line in self.graph.lines_at(whole) else ""
        if line and (self.find(rest) or "(" in text):
            self._check_not_two_stations(text, rest)
            return self.station(rest), line
        if (bracket := LAST_BRACKET.fullmatch(text)) and (station := self.find(bracket[1])):
            lines = self.graph.lines_at(station)
            message = f"There is no line {quoted(bracket[2])}. {station} is on {listed(lines)}."
            raise Unreadable(message, RULE, [f"{station} ({code})" for code in lines])
        return self.station(text), ""

    def _check_not_two_stations(self, text: str, first: str) -> None:
        """In "Green Park / Victoria" the second name could be a line or another station."""
        if self.drops_words or LAST_BRACKET.fullmatch(text):
            return
        one, other = (
            self.find(first),
            self.find(" ".join(text.split())[len(first) :]),
        )
        if one and other and one != other:
            message = f"{quoted(text.strip())} names both {one} and {other}. Put a line in round brackets."
            raise Ambiguous(message, RULE)

    def split_line(self, text: str) -> tuple[str, str]:
        """The text without the line at its end, and that line's code, which is empty if there is none."""
        if bracket := LAST_BRACKET.fullmatch(text):
            return bracket[1], self.graph.find_line(bracket[2]) or ""
        words = text.split()
        for cut in range(max(len(words) - LONGEST_NAME_PARTS, 1), len(words)):
            if line := self.graph.find_line(" ".join(words[cut:])):
                return " ".join(words[:cut]), line
        return text, ""

    def only_line(self, text: str) -> str:
        """The line, if the text is nothing but one in brackets."""
        rest, line = self.split_line(text)
        return "" if bare(rest) else line

    def stations(self, text: str) -> tuple[str, ...]:
        """A list, whose separators may also stand inside a name: "Elephant and Castle, Bank"."""
        parts = SEPARATOR.split(text)
        if len(parts) > 2 * MOST_VIA_PARTS:
            raise Unreadable("The order names more stations than any way passes.", RULE)
        found = []
        while parts:
            used = 1
            if bare(parts[0]):
                station, used = self._longest_name(parts)
                found.append(station)
            parts = parts[used + 1 :]
        if not found:
            raise Unreadable('"via" needs a station after it.', RULE)
        return tuple(found)

    def _longest_name(self, parts: list[str]) -> tuple[str, int]:
        for used in range(min(len(parts), 2 * LONGEST_NAME_PARTS - 1), 0, -2):
            if station := self.find("".join(parts[:used])):
                return station, used
        return self.station(parts[0]), 1

    def goal(self, text: str) -> Args:
        if self.find(text) != self.graph.goal:
            raise Unreadable(f"Only {self.graph.goal} needs opening: write {self.game.opening}.", RULE)
        return ()

    def change(self, text: str) -> str:
        found = re.fullmatch(r"\W*?([+-]) ?0*([1-9][0-9]?)\W*", text)
        if not found:
            raise Unreadable(
                "An LV change has a sign and a number from 1 to 10, as in [LV+1] or [LV-2].", RULE
            )
        return found[1] + found[2]

    def player(self, text: str) -> str:
        names = self.state.names
        if name := find_name_strictly(text, names):
            return name
        for said in (bare(text), bare(ARTICLE.sub("", text))):
            alike = [name for name in names if bare(name) == said]
            if len(alike) == 1:
                return alike[0]
            if alike:
                raise Ambiguous(f"{quoted(text)} could be {listed(alike, 'or')}.", RULE, alike)
        raise Unreadable(f"There is no player {quoted(text)}. The players are {listed(names)}.", RULE)

    def item(self, text: str) -> str:
        if item := self.game.find_item(text):
            return item
        raise Unreadable(f"There is no item {quoted(text)}. The items are: {listed(self.game.items)}.", RULE)

    def colour(self, text: str) -> str:
        if code := token_code(text):
            return code
        raise Unreadable(
            f"There is no token {quoted(text)}. The tokens are {listed(COLOURS.values())}.", RULE
        )

    def thing(self, text: str) -> str:
        try:
            return token_code(text) or self.item(text)
        except OrderError as error:
            raise Unreadable(f"{error.message} A token is written like Red Token.", RULE) from None
