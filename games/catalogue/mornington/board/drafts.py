"""An order in the making: reading it, mending it, and taking back its last choice."""

import re
from contextlib import suppress

from msgspec.structs import replace

from games.catalogue.mornington.board.controls import Ask
from games.catalogue.mornington.board.ways import preliminaries
from games.catalogue.mornington.rules import Czech, Game, Order, State
from games.catalogue.mornington.rules.actions import HOME
from games.catalogue.mornington.rules.refereeing import referee
from games.catalogue.mornington.rules.turn import COMMUTER
from games.catalogue.mornington.rules.variants.czech.captures import TAKING
from games.engine.english import quoted
from games.engine.errors import OrderError

WORD = re.compile(r"[^\s\[\](),]+")
LONGEST_NAME_WORDS = 6


def read(rules: Game, state: State, text: str) -> Order:
    """A whole legal order in its standard form, or the legal start of one. Raises OrderError."""
    draft = rules.newest.parse(state, text, draft=True)
    if draft.to or draft.stay or draft.after:
        return rules.check(state, draft).order or draft
    if draft.before and not draft.piece and isinstance(rules, Czech):
        draft = replace(draft, piece=COMMUTER)
    draft = rules.tidy(state, draft)
    referee.begin(rules, state, draft.piece, draft.before)
    return draft


def mended(rules: Game, state: State, typed: str, error: OrderError) -> list[str]:
    """The orders that a refusal's suggestions stand for, be they whole orders or names of stations."""
    found = []
    for suggestion in error.suggestions:
        if suggestion in rules.graph.stations:
            found.append(_respelt(typed, error, suggestion))
        else:
            with suppress(OrderError):
                found.append(str(read(rules, state, suggestion)))
    return list(dict.fromkeys(found))


def _respelt(typed: str, error: OrderError, station: str) -> str:
    """The typed order with the station in place of the words that the refusal quotes."""
    words = list(WORD.finditer(typed))
    for at, first in enumerate(words):
        for last in words[at : at + LONGEST_NAME_WORDS]:
            if quoted(typed[first.start() : last.end()]) in error.message:
                return typed[: first.start()] + station + typed[last.end() :]
    return station


def has_later_actions(draft: Order) -> bool:
    """Whether any was chosen after the Move, and did not just come with it."""
    return any(act.action not in (TAKING, HOME) for act in draft.after)


def undo(draft: Order) -> Ask | None:
    """The draft without the last thing that was chosen."""
    if has_later_actions(draft):
        return Ask(str(replace(draft, after=draft.after[:-1])))
    if draft.to or draft.stay:
        return Ask(str(Order(piece=draft.piece, before=preliminaries(draft))))
    if draft.before:
        return Ask(str(replace(draft, before=draft.before[:-1])))
    return Ask() if draft.piece else None
