"""The turns that mattered in a finished game, told from the positions before and after each.

Weights are on the scale of the Czech pieces, where an Inspector is 9.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from games.catalogue.mornington.computer.czech import WORTH
from games.catalogue.mornington.computer.reasons import named
from games.catalogue.mornington.rules import AntiMC, CaptureTheFlag, Czech, Game, Player, State, Tokens
from games.catalogue.mornington.rules.variants.czech.pieces import kind
from games.catalogue.mornington.rules.variants.ostrich.hunt import KNEECAPS, OSTRICH, holder
from games.engine.declaration import Moment
from games.engine.english import count
from games.engine.protocol import Rules

Remark = tuple[float, str]
"""A weight and a sentence."""
KNOCKOUT = 12
AGAINST_THE_WINNER = 0.3
"""A turn that set the winner back counts for this much of one that helped."""
BY_ANOTHER = 0.6
"""And a loser's shunt counts for this much of the winner's."""


class Change(NamedTuple):
    """One turn."""

    game: Game
    before: State
    after: State
    winners: tuple[str, ...]
    turns_left: int

    @property
    def was(self) -> Player:
        return self.before.me

    @property
    def now(self) -> Player:
        return self.after.player(self.was.name)

    def others(self) -> Iterator[tuple[Player, Player]]:
        """Each other player on the map, before and after."""
        return ((p, self.after.player(p.name)) for p in self.before.others() if p.station)

    def helping(self, player: Player) -> float:
        return 1 if player.name in self.winners or not self.winners else AGAINST_THE_WINNER

    def hurting(self, player: Player) -> float:
        return AGAINST_THE_WINNER if player.name in self.winners else 1


def moments(rules: Rules[Any], states: Sequence[State]) -> Iterator[Moment]:
    assert isinstance(rules, Game)
    outcome = states[-1].outcome if len(states) > 1 else None
    # A last turn that put someone out is told as that.
    if outcome and not (outcome.winners and _out(states[-1]) - _out(states[-2])):
        yield Moment(len(states) - 1, math.inf, outcome.reason)
    for turn, (before, after) in enumerate(pairwise(states), 1):
        change = Change(rules, before, after, outcome.winners if outcome else (), len(states) - 1 - turn)
        # There is less time to recover from a late turn.
        lateness = 1 + turn / len(states)
        for find in (_knockouts, _shunts, _travel, REMARKS[rules.info.slug]):
            yield from (Moment(turn, weight * lateness, sentence) for weight, sentence in find(change))


def _out(state: State) -> set[str]:
    return {player.name for player in state.players if player.out}


def _knockouts(change: Change) -> Iterator[Remark]:
    mover, weight = change.was, KNOCKOUT if change.turns_left else math.inf
    for name in sorted(_out(change.after) - _out(change.before)):
        match change.game:
            case AntiMC() if name == mover.name:
                # Running out of tokens is the result of earlier turns, which are better told.
                yield weight / 6, f"{name} went out{_cause(change, change.game)}."
            case AntiMC():
                yield weight, f"{mover.name} shunted {name} on to {change.game.graph.goal}."
            case Czech():
                yield weight, f"{mover.name} left {name}'s Commuter with no way out of check."
            case _:
                team = change.after.player(name).team
                yield weight, f"The {team} team went out, its Flag captured in {mover.name}'s turn."


def _cause(change: Change, game: AntiMC) -> str:
    held, goal = change.was.tokens.total, game.graph.goal
    if (fare := game.fare(change.before, goal)) is not None and held <= fare:
        return f", with {count(held, 'token')} left when the lowest fare was {fare + 1}"
    return f", having begun the turn at {change.was.station} with {count(held, 'token')}"


def _shunts(change: Change) -> Iterator[Remark]:
    for was, now in change.others():
        if now.station and now.station != was.station and not was.allied_with(change.was):
            loot = was.tokens - now.tokens
            weight = (2 + was.lv / 4 + loot.total / 2) * change.hurting(was)
            weight *= 1 if change.was.name in change.winners else BY_ANOTHER
            push = f"{change.was.name} shunted {named(was.name)} from {was.station} to {now.station}"
            yield weight, f"{push}, and looted {loot}." if loot else f"{push}."


def _travel(change: Change) -> Iterator[Remark]:
    """The least that can be said, for a game in which little else happened."""
    was, now = change.was, change.now
    if now.station and now.station != was.station and was.name in change.winners:
        how = f"moved from {was.station} to" if was.station else "chose to start at"
        yield 0.1, f"{was.name} {how} {now.station}."


def _gold(change: Change) -> Iterator[Remark]:
    was, now = change.was, change.now
    if len(now.termini) > len(was.termini):
        purse = Tokens(bronze=now.tokens.bronze)
        sentence = f"{was.name} earned the Gold for setting off from {was.station}, and then had {purse}."
        yield 4 * change.helping(was), sentence


def _race(change: Change) -> Iterator[Remark]:
    yield from _gold(change)
    if change.after.mc_open and not change.before.mc_open:
        yield 8, f"{change.was.name} opened {change.game.graph.goal} to everyone, without reaching it."


def _survival(change: Change) -> Iterator[Remark]:
    yield from _gold(change)
    was, now = change.was, change.now
    if not now.out and (lost := was.tokens.total - now.tokens.total) > 0:
        sentence = (
            f"{was.name} ended at {now.station} {count(lost, 'token')} poorer, with {now.tokens.total} left."
        )
        yield lost / 3 * change.hurting(was), sentence


def _flags(change: Change) -> Iterator[Remark]:
    game, was, now = change.game, change.was, change.now
    assert isinstance(game, CaptureTheFlag)
    for team in game.carried(now):
        if station := change.before.flags.get(team):
            yield 6 * change.helping(was), f"{was.name} collected the {team} Flag from {station}."
    for other, _ in change.others():
        for team in game.carried(other):
            if team in game.carried(now):
                yield 8 * change.helping(was), f"{was.name} shunted {other.name} and looted the {team} Flag."


def _hunt(change: Change) -> Iterator[Remark]:
    had, has = holder(change.before), holder(change.after)
    if KNEECAPS in change.now.wearing and KNEECAPS not in change.was.wearing:
        yield 3 * change.helping(change.was), f"{change.was.name} put on Kneecaps, and could not be pecked."
    if had.name != has.name:
        weight = 3 if had.name in change.winners else 1
        yield weight, f"The Stick passed from {had.name} to {has.name}, who could not Pounce with it."
    if change.was.name == OSTRICH and change.winners and change.turns_left < len(change.after.players):
        yield 6, f"{had.name} left the Ostrich at {change.now.station}, with no further turn to get away."


def _material(change: Change) -> Iterator[Remark]:
    name = change.was.name
    for was, now in change.others():
        for piece in () if now.out else sorted(was.pieces.keys() - now.pieces.keys()):
            sentence = f"{name} took {was.name}'s {kind(piece)} at {was.pieces[piece]}."
            yield WORTH[kind(piece)] * change.helping(change.was), sentence
    for piece in sorted(change.now.pieces.keys() - change.was.pieces.keys()):
        weight = (WORTH[kind(piece)] - 1) * change.helping(change.was)
        yield weight, f"{name} promoted a Tourist to {kind(piece)}."


REMARKS: dict[str, Callable[[Change], Iterator[Remark]]] = {
    "mornington": _race,
    "anti-mc": _survival,
    "czech": _material,
    "flag": _flags,
    "ostrich": _hunt,
}
