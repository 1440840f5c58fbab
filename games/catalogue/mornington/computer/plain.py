"""Mornington Crescent: collect the Gold from termini, run for the goal, and hold up whoever is ahead."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from games.catalogue.mornington.computer.distances import Distances
from games.catalogue.mornington.computer.search import Search, soft_min, stacking, token_value
from games.catalogue.mornington.rules import Act, Action, Move, Player, State
from games.catalogue.mornington.rules.actions import OPENING, STACKING
from games.catalogue.mornington.rules.house import TOP_LV
from games.catalogue.mornington.rules.reach import termini_near
from games.catalogue.mornington.rules.turn import Turn
from network.graph import Ride

THREAT = 6.0
RIVAL_WEIGHT = 1.1
"""What it is worth to set the leading rival back by a turn."""
TERMINI_AHEAD = 2
COLOUR_WORTH = 3


class Gold(NamedTuple):
    """What a terminus pays, in Bronze, and within how many hops it uses up the others."""

    bonus: int
    spacing: int


@lru_cache(maxsize=2048)
def turns_to_win(
    distances: Distances, gold: Gold, station: str, lv: int, need: int, spent: tuple[str, ...], depth: int
) -> float:
    """How long it takes to earn `need` Bronze, by way of up to `depth` more termini, and reach the goal."""
    graph, bonus = distances.graph, gold.bonus
    if station in graph.gold_termini and station not in spent and need > 0:
        need, spent = need - bonus, (*spent, *termini_near(graph, station, gold.spacing))
    direct = distances.turns(station, lv, graph.goal)
    if need < direct:
        return direct
    # Beyond the termini looked at, each further one is reckoned at a few turns.
    best = float(min(need + 1, direct + 4 * -(-(need - direct + 1) // bonus)) + (depth > 0 and need > bonus))
    if depth:
        near = sorted(
            (distances.turns(station, lv, end), end) for end in graph.gold_termini if end not in spent
        )
        for turns, end in near[:4]:
            rest = turns_to_win(distances, gold, end, min(lv + turns, TOP_LV), need - turns, spent, depth - 1)
            best = min(best, turns + rest)
    return best


class MorningtonSearch(Search):
    def value(self, state: State) -> float:
        me = state.players[self.seat]
        leader = soft_min([self._turns(state, rival) for rival in self.rivals(state)])
        danger = THREAT * sum(1 for _ in self.threats(state))
        return (
            RIVAL_WEIGHT * leader
            - self._turns(state, me)
            + token_value(me)
            + 0.02 * me.tokens.bronze
            - danger
        )

    def _price(self, state: State) -> int:
        return 0 if state.mc_open else self.game.list_price(OPENING).bronze

    def _need(self, state: State, player: Player) -> int:
        """In Bronze. A coloured token that is lacking is reckoned as a few."""
        if state.mc_open:
            return 0
        price = self.game.list_price(OPENING)
        if price.bronze == price.total:
            return max(price.bronze - player.tokens.bronze, 0)
        lacking = price - player.tokens.part_of(price)
        return lacking.bronze + COLOUR_WORTH * (lacking.total - lacking.bronze)

    def _turns(self, state: State, player: Player) -> float:
        need, house = self._need(state, player), self.game.house
        gold = Gold(max(house.terminus_bonus.bronze, 1), house.terminus_spacing)
        return turns_to_win(
            self.distances, gold, player.station, player.lv, need, player.termini, TERMINI_AHEAD
        )

    def threats(self, state: State) -> Iterator[Ride]:
        for rival in self.rivals(state):
            spare = rival.tokens.bronze - self._price(state)
            speeds = self.speeds_with_meals(rival, spare)
            can_enter = state.mc_open or self.game.affords(OPENING, rival.tokens)
            if can_enter and (ride := self.way_to(state, rival, self.graph.goal, speeds)):
                yield ride

    def finishing_moves(self) -> Iterable[Move]:
        if self.state.me.station is None or self._need(self.state, self.state.me):
            return ()
        return self.moves_to(self.graph.goal, *([] if self.state.mc_open else [self.game.opening]))

    def meets(self, move: Move) -> bool:
        return move.station == self.graph.goal or super().meets(move)


class StrongMorningtonSearch(MorningtonSearch):
    """It knows that a Straddle from a stack reaches the goal at any speed, and cannot be Blocked."""

    actions = (*MorningtonSearch.actions, STACKING)
    straddles = True

    def meets(self, move: Move) -> bool:
        return super().meets(move) or self._one_token_short(self.state, move.station)

    def follow_ups(self, turn: Turn, action: Action) -> Iterable[Act]:
        if action is STACKING:
            return [stacking(turn)] if self._one_token_short(turn.state, turn.here) else []
        return super().follow_ups(turn, action)

    def _one_token_short(self, state: State, station: str) -> bool:
        """Whether one more token there would let the player Straddle to the goal and win."""
        height = len(state.stacks.get(station, ())) + 1
        return self.graph.hops(self.graph.goal, station) == height and not self._need(state, state.me)

    def _turns(self, state: State, player: Player) -> float:
        if not self._need(state, player) and self.jumps(state, player) & self.distances.bit[self.graph.goal]:
            return 0.5
        return super()._turns(state, player)
