"""Counting votes."""

from collections.abc import Sequence

from games.models import Ballot


def verdict(rule: str, votes: Sequence[bool | None], *, is_closed: bool) -> bool | None:
    """Whether the ballot passes, or None while that could still change. A vote not cast is None."""
    yes, no = votes.count(True), votes.count(False)
    to_come = 0 if is_closed else votes.count(None)
    if rule == Ballot.Rule.HALF and not is_closed and yes == no + to_come:
        return None  # A tie waits for the close, or one of two players could end a pause at will.
    at_worst = _passes(rule, yes, no + to_come, len(votes))
    at_best = _passes(rule, yes + to_come, no, len(votes))
    return at_worst if at_worst == at_best else None


def _passes(rule: str, yes: int, no: int, voters: int) -> bool:
    if not yes:
        return False
    if rule == Ballot.Rule.EVERYONE:
        return yes == voters
    return yes > no if rule == Ballot.Rule.MAJORITY else yes >= no
