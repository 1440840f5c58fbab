"""Anti-MC: save for the fares, keep near the goal once they begin, and avoid being shunted on to it."""

from collections.abc import Iterator

from games.catalogue.mornington.computer.distances import shunt_speeds
from games.catalogue.mornington.computer.search import Search
from games.catalogue.mornington.rules import AntiMC, Player, State
from games.catalogue.mornington.rules.actions import SHUNTING
from network.graph import Ride

KNOCKOUT = 25.0
"""In tokens, like every value here."""
RIVAL_WEIGHT = 0.5
PACE = 4
"""Roughly how many hops nearer a turn takes a piece that has no LV to begin with."""


class AntiMCSearch(Search):
    game: AntiMC
    noise = 0.6

    def value(self, state: State) -> float:
        me, rivals = state.players[self.seat], self.rivals(state)
        strength = sum(self._wealth(state, rival) + KNOCKOUT for rival in rivals) / (len(state.players) - 1)
        danger = KNOCKOUT * any(self.threats(state))
        return self._wealth(state, me) - RIVAL_WEIGHT * strength - danger + self._chances(me, rivals)

    def _wealth(self, state: State, player: Player) -> float:
        """The player's tokens, with the Gold within reach and less the fares for being far away."""
        first, station = self.game.first_fare, player.station or self.graph.goal
        # Counted from the round being played, since after the last seat's turn `state` is in the next.
        wait = max(first - self.state.round - 1, 0) if first else 99
        hops, lv, fares = float(self.graph.hops(self.graph.goal, station)), player.lv, 0.0
        for turn in range(wait + PACE if wait < PACE * 2 else 0):
            lv += 1
            hops = max(hops - lv * 0.8, 0) if turn else max(hops - lv * 0.6, 0)
            fares += hops * (turn >= wait)
        return player.tokens.total - fares + self._gold(player, station, wait)

    def _gold(self, player: Player, station: str, wait: int) -> float:
        bonus = self.game.house.terminus_bonus.bronze
        fresh = [end for end in self.graph.gold_termini if end not in player.termini] if wait else []
        if station in fresh:
            return 0.9 * bonus
        turns = (
            min((self.distances.turns(station, player.lv, end) for end in fresh), default=wait)
            if wait > 1
            else 1
        )
        return bonus * 0.8**turns * 0.8 if turns < wait else 0

    def _chances(self, me: Player, rivals: list[Player]) -> float:
        """A little for each rival who will have to move out of range."""
        reach = self.range_of(me, self.speeds(me))
        return 0.3 * sum(bool(reach & self.distances.bits([rival.station])) for rival in rivals)

    def threats(self, state: State) -> Iterator[Ride]:
        me = state.players[self.seat]
        if SHUNTING not in self.game.actions:
            return
        if me.station and (fatal := shunt_speeds(self.graph, me.station, self.graph.goal)):
            for rival in self.rivals(state):
                speeds = [lv for lv in self.speeds(rival) if lv in fatal]
                if ride := self.way_to(state, rival, me.station, speeds, me.line or ""):
                    yield ride
