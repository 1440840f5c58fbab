"""A mixed strategy for Cottaging.

Each side of the encounter weighs a play by what it scores now, and by the best use of the hand that it
leaves against the opponents still to come. The two sides' odds are then adjusted to each other until they
settle (a logit equilibrium), and the play is drawn from ours.
"""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import TypeVar

from games.catalogue.cottaging.rules import PLAYS, Hand, House, Play, State
from games.catalogue.cottaging.rules.plays import is_standoff
from games.engine.chance import Chance
from games.engine.protocol import Rules

T = TypeVar("T")
Odds = Mapping[Play, float]
Worth = Mapping[Play, Mapping[Play, float]]
"""For each play, its worth against each reply."""

TEMPERATURE = 0.6
"""A play worth this many points less than another is chosen 1/e as often."""
RANDOM_SHARE = 0.8
"""How often an opponent is expected to play anything legal, since few play as we do."""
STRONG_TEMPERATURE = 0.2
STRONG_RANDOM_SHARE = 0.6
CAUTION = 20
"""The lower this is, the more a gamble is preferred to its average score."""
LUCK_PER_TURN = 5
"""Roughly how many points luck is worth in one turn."""
LOOKAHEAD = 4
"""For how many turns the hands of later opponents are followed."""
ADJUSTMENTS = 12


def choose(rules: Rules[State], state: State, actor: str, chance: Chance) -> str:
    return _draw(odds(state, actor), state, actor, chance)


def choose_easy(rules: Rules[State], state: State, actor: str, chance: Chance) -> str:
    plays = state.hand(actor).legal_plays
    return _draw(dict.fromkeys(plays, 1 / len(plays)), state, actor, chance)


def choose_strong(rules: Rules[State], state: State, actor: str, chance: Chance) -> str:
    """Answer the odds that the middle player would use in the opponent's place."""
    our_worth, their_worth = _worth(state, actor), _worth(state, state.opponent(actor))
    uniform = dict.fromkeys(their_worth, 1 / len(their_worth))
    replies = _blend(_settled(their_worth, our_worth), uniform, STRONG_RANDOM_SHARE)
    return _draw(_response(our_worth, replies, STRONG_TEMPERATURE), state, actor, chance)


def _draw(mixture: Odds, state: State, actor: str, chance: Chance) -> str:
    bounds = list(accumulate(round(share * 1_000_000) for share in mixture.values()))
    draw = chance.below(f"computer/{state.played}/{actor}", bounds[-1])
    return str(list(mixture)[bisect(bounds, draw)])


def odds(state: State, player: str) -> Odds:
    """How likely the middle player is to make each legal play."""
    return _settled(_worth(state, player), _worth(state, state.opponent(player)))


def _settled(our_worth: Worth, their_worth: Worth) -> Odds:
    ours = dict.fromkeys(our_worth, 1 / len(our_worth))
    theirs = uniform = dict.fromkeys(their_worth, 1 / len(their_worth))
    for step in range(1, ADJUSTMENTS + 1):
        ours = _blend(ours, _response(our_worth, _blend(theirs, uniform, RANDOM_SHARE)), 1 / step)
        theirs = _blend(theirs, _response(their_worth, ours), 1 / step)
    return _response(our_worth, _blend(theirs, uniform, RANDOM_SHARE))


def _blend(old: Odds, new: Odds, weight: float) -> dict[Play, float]:
    return {play: (1 - weight) * old[play] + weight * new[play] for play in old}


def _response(worth: Worth, replies: Odds, temperature: float = TEMPERATURE) -> Odds:
    values = {play: _risk_value((replies[reply], row[reply]) for reply in row) for play, row in worth.items()}
    return _softmax(values, temperature)


def _risk_value(outcomes: Iterable[tuple[float, float]]) -> float:
    """What these chances of these points are worth. Only first place counts, so variance adds value."""
    return CAUTION * math.log(sum(share * math.exp(points / CAUTION) for share, points in outcomes))


def _softmax(values: Mapping[T, float], scale: float) -> dict[T, float]:
    best = max(values.values())
    weights = {key: math.exp((value - best) / scale) for key, value in values.items()}
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def _worth(state: State, player: str) -> Worth:
    future = _future(state, player)
    hand, replies = state.hand(player), state.hand(state.opponent(player)).legal_plays
    rival_weight = _rival_weight(state, player)
    return {
        play: {
            reply: _gain(state.house, play, reply, rival_weight)
            + future(hand.after(play, is_standoff(play, reply)))
            for reply in replies
        }
        for play in hand.legal_plays
    }


def _gain(house: House, play: Play, reply: Play, rival_weight: float) -> float:
    return house.score(play, reply) - rival_weight * house.score(reply, play)


def _rival_weight(state: State, player: str) -> float:
    """What a point for this opponent costs the player: the chance that they are the one to beat."""
    rivals = {rival: sheet.score for rival, sheet in state.sheets.items() if rival != player}
    return _softmax(rivals, LUCK_PER_TURN * math.sqrt(state.turns_left))[state.opponent(player)]


def _future(state: State, player: str) -> Callable[[Hand], float]:
    """What a hand is worth in the later turns, each played knowing what that opponent has left by then."""
    outlooks = [
        _outlook(
            state.house,
            state.hand(state.opponent(player, state.played + 1 + ahead)),
            min(ahead, LOOKAHEAD),
            len(state.sheets),
        )
        for ahead in range(1, state.turns_left)
    ]

    @cache
    def future(hand: Hand) -> float:
        if not hand.turns_left:
            return 0
        later = [(play, future(after)) for play, after in _successors(hand)]
        return -state.house.trap_fine * hand.trapped + _risk_value(
            (share, max(gains[play] + worth for play, worth in later))
            for share, gains in outlooks[-hand.turns_left]
        )

    return future


@lru_cache(maxsize=1 << 12)
def _outlook(house: House, opponent: Hand, turns: int, size: int) -> list[tuple[float, Mapping[Play, float]]]:
    """The choices that the opponent may have later: the chance of each, and our gains against it."""
    hands = {opponent: 1.0}
    for _ in range(turns):
        following: dict[Hand, float] = defaultdict(float)
        for hand, share in hands.items():
            for _play, after in _successors(hand):
                following[after] += share / len(hand.legal_plays)
        hands = following
    choices: dict[tuple[Play, ...], float] = defaultdict(float)
    for hand, share in hands.items():
        choices[hand.legal_plays] += share
    return [(share, _gains(house, replies, 1 / (size - 1))) for replies, share in choices.items()]


@lru_cache(maxsize=1 << 12)
def _gains(house: House, replies: tuple[Play, ...], rival_weight: float) -> Mapping[Play, float]:
    return {
        play: _risk_value((1 / len(replies), _gain(house, play, reply, rival_weight)) for reply in replies)
        for play in PLAYS.values()
    }


@lru_cache(maxsize=1 << 13)
def _successors(hand: Hand) -> tuple[tuple[Play, Hand], ...]:
    return tuple((play, hand.after(play)) for play in hand.legal_plays)
