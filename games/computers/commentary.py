"""Why an order is good, and which turns decided a game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from games.engine.declaration import Moment
from games.engine.english import listed
from games.engine.protocol import Rules
from games.engine.registry import GAMES

MOST_TURNING_POINTS = 3


def explain(rules: Rules[Any], state: Any, actor: str, order: str) -> str:
    """One sentence, addressed to whoever writes the order, on why it is good. Raises OrderError."""
    standard = rules.read(state, actor, order)
    declaration = GAMES.declarations.get(rules.info.slug)
    if declaration and declaration.reason:
        return declaration.reason(rules, state, actor, standard)
    if declaration and declaration.computer:
        return "It is what a computer player might choose in your place."
    return "It is one of your legal orders."


def turning_points(rules: Rules[Any], states: Sequence[Any]) -> list[tuple[int, str]]:
    """Up to three turns that decided a game, in order, each with a sentence. `states[n]` follows turn n."""
    declaration = GAMES.declarations.get(rules.info.slug)
    # A game's own remarks are on one move at a time.
    find = (declaration and not rules.info.whole_rounds and declaration.moments) or _plain_moments
    chosen: dict[int, str] = {}
    for moment in sorted(find(rules, states), key=lambda each: (-each.weight, -each.turn)):
        if len(chosen) < MOST_TURNING_POINTS:
            chosen.setdefault(moment.turn, moment.sentence)
    return sorted(chosen.items())


def _plain_moments(rules: Rules[Any], states: Sequence[Any]) -> Iterator[Moment]:
    """All that the protocol shows of any game: who went out, and the end."""
    outs = [[row.player for row in rules.standings(state).rows if row.out] for state in states]
    for turn, (before, after) in enumerate(pairwise(outs), 1):
        if gone := [player for player in after if player not in before]:
            yield Moment(turn, 1, f"{listed(gone)} went out.")
    if len(states) > 1 and (outcome := rules.outcome(states[-1])):
        yield Moment(len(states) - 1, 2, outcome.reason)
