"""Rule 7: whether an order may be played from a hand, and what it can be amended to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.catalogue.cottaging.rules.hand import Hand
from games.catalogue.cottaging.rules.notation import Order, parse
from games.catalogue.cottaging.rules.plays import DANGLIES, HANDCUFFS, WARRANT_CARD, Play
from games.engine.english import listed
from games.engine.errors import Illegal, OrderError
from games.engine.house import HOUSE_RULE

EXTRA_RULES = {WARRANT_CARD: "rule 5", HANDCUFFS: "rule 6"}


class Verdict(NamedTuple):
    plays: tuple[Play, ...]
    """The order itself if it is legal, and otherwise the legal plays that keep its good half."""
    faults: tuple[OrderError, ...]

    def error(self) -> OrderError:
        """All that is wrong, as one error."""
        message = " ".join(dict.fromkeys(fault.message for fault in self.faults))
        rules = listed(dict.fromkeys(fault.rule for fault in self.faults))
        first = self.faults[0]
        return type(first)(message, rules, first.suggestions or [str(play) for play in self.plays])


def judge(hand: Hand, order: Order) -> Verdict:
    option_fault, extra_fault = _option_fault(hand, order.option), _extra_fault(hand, order.extra)
    plays = tuple(
        play
        for play in hand.legal_plays
        if (option_fault or play.option == order.option) and (extra_fault or play.extra == order.extra)
    )
    return Verdict(plays, tuple(fault for fault in (option_fault, extra_fault) if fault))


def _option_fault(hand: Hand, option: str | OrderError) -> OrderError | None:
    if isinstance(option, OrderError):
        return option
    if any(play.option == option for play in hand.legal_plays):
        return None
    if option == DANGLIES and hand.barred:
        return Illegal("Danglies cannot be played in the turn after a Standoff.", "rule 3")
    return Illegal(f"Playing {option} again would leave the four options more than one play apart.", "rule 4")


def _extra_fault(hand: Hand, extra: str | OrderError) -> OrderError | None:
    if isinstance(extra, OrderError):
        return extra
    if extra in hand.legal_extras:
        return None
    if extra in hand.banned:
        return Illegal(f"A house rule bars the {extra}.", HOUSE_RULE)
    if extra:
        return Illegal(f"The {extra} can be played only once.", EXTRA_RULES[extra])
    owed = listed(f"the {extra}" for extra in hand.extras)
    rules = listed(EXTRA_RULES[extra] for extra in hand.extras)
    return Illegal(f"Without an extra in this turn, too few turns are left to play {owed}.", rules)


def review(
    hand: Hand, plan: Sequence[str | None], read: Callable[[str, int], Order]
) -> list[str | OrderError | None]:
    """Read orders for successive turns, supposing no new Standoff. `read` is told how far ahead each is.

    A gap or an amendment leaves several hands possible, and a later order is good if any of them allows it.
    """
    readings: list[str | OrderError | None] = [None] * len(plan)
    last = max((ahead for ahead, text in enumerate(plan) if text is not None), default=-1)
    hands = {hand}
    for ahead, text in enumerate(plan[: last + 1]):
        if text is None:
            hands = _after_a_gap(hands)
        elif ahead >= hand.turns_left:
            readings[ahead] = Illegal(f"The game has only {hand.turns} turns.", "rule 1")
        else:
            readings[ahead], hands = _read_against(hands, read(text, ahead))
    return readings


def hands_after(hand: Hand, player: str, plan: Sequence[str | None]) -> set[Hand]:
    """Every hand that some orders and gaps could leave, on the same terms as `review`."""
    hands = {hand}
    for text in plan:
        hands = _after_a_gap(hands) if text is None else _read_against(hands, parse(text, player))[1]
    return hands


def _after_a_gap(hands: set[Hand]) -> set[Hand]:
    return {hand.after(play) for hand in hands for play in hand.legal_plays}


def _read_against(hands: set[Hand], order: Order) -> tuple[str | OrderError, set[Hand]]:
    verdicts = {hand: judge(hand, order) for hand in sorted(hands)}
    best = min(verdicts.values(), key=lambda verdict: len(verdict.faults))
    following = {
        hand.after(play)
        for hand, verdict in verdicts.items()
        if len(verdict.faults) == len(best.faults)
        for play in verdict.plays
    }
    return best.error() if best.faults else str(best.plays[0]), following
