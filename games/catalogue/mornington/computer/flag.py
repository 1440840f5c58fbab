"""Capture the Flag: fetch the nearest enemy Flag, and stop whoever would get one home first."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial

from games.catalogue.mornington.computer.distances import FAR, shunt_speeds
from games.catalogue.mornington.computer.search import Search, soft_min, token_value
from games.catalogue.mornington.rules import Act, Action, CaptureTheFlag, Move, Player, State
from games.catalogue.mornington.rules.actions import LOOTING, SHUNTING, WALKING
from games.catalogue.mornington.rules.house import TOP_LV
from games.catalogue.mornington.rules.turn import Turn
from games.catalogue.mornington.rules.variants.flag.flags import (
    COLLECTING_FLAG,
    DROPPING_FLAG,
    SHUNTING_FLAG,
    flag,
)
from network.graph import Ride

THREAT = 8.0
RIVAL_WEIGHT = 1.7
MOST_RIVAL_TURNS = 8
"""A rival who needs more turns than this is not yet a threat."""
KNOCKOUT = 20.0
CHASE = 3
"""The extra turns reckoned for catching a Flag that someone carries."""


class FlagSearch(Search):
    game: CaptureTheFlag
    actions = (SHUNTING, LOOTING, SHUNTING_FLAG, WALKING, COLLECTING_FLAG, DROPPING_FLAG)
    noise = 0.3

    def value(self, state: State) -> float:
        me = state.players[self.seat]
        ours = sorted(self._turns(state, p) for p in state.players if p.station and p.allied_with(me))
        theirs = soft_min(
            [self._turns(state, rival, self._defended_team(me)) for rival in self.rivals(state)]
        )
        danger = THREAT * sum(1 for _ in self.threats(state))
        out = KNOCKOUT * sum(player.out for player in state.players)
        return (
            RIVAL_WEIGHT * min(theirs, MOST_RIVAL_TURNS)
            - ours[0]
            - 0.3 * sum(ours[1:])
            + token_value(me)
            - danger
            + out
        )

    def _defended_team(self, me: Player) -> str | None:
        """In the Hard Way, only the loss of the player's own Flag matters."""
        return me.team if self.game.table.options["victory"] == "hard" else None

    def _turns(self, state: State, player: Player, only: str | None = None) -> float:
        """How long the player needs to bring home any enemy Flag, or the one team's."""
        station, hq = player.station or "", player.home or ""
        top = self.game.house.heavy_lv if player.team in self.game.carried(player) else TOP_LV
        turns, hops = partial(self.distances.turns, passing=True, top_lv=top), self.graph.hops_from(station)
        times = [3.0 * FAR]
        for team, at, carrier in self._flags(state):
            if team == player.team or only not in (None, team):
                continue
            if carrier is player:
                times.append(1 if station == hq else turns(station, player.lv, hq) + 0.05 * hops[hq])
            elif carrier and carrier.allied_with(player):
                # A team-mate's Flag counts for the player too, or else collecting one would seem a setback.
                times.append(turns(at, carrier.lv, hq) + 1)
            else:
                there = turns(station, player.lv, at)
                again = turns(at, 0, hq) + CHASE if carrier else turns(at, min(player.lv + there, TOP_LV), hq)
                times.append(there + again + 0.05 * hops[at] + 0.3)
        return min(times)

    def _flags(self, state: State) -> Iterator[tuple[str, str, Player | None]]:
        """Each Flag's team, station and carrier."""
        yield from ((team, at, None) for team, at in state.flags.items())
        for player in state.players:
            yield from (
                (team, player.station, player) for team in self.game.carried(player) if player.station
            )

    def threats(self, state: State) -> Iterator[Ride]:
        defended = self._defended_team(state.players[self.seat])
        for rival in self.rivals(state):
            yield from self._shunts_home(state, rival, defended)
            carried = self.game.carried(rival)
            if not any(team != rival.team and defended in (None, team) for team in carried) or not rival.home:
                continue
            top = self.game.house.heavy_lv if rival.team in carried else self.speeds(rival)[-1]
            if rival.station == rival.home:
                yield Ride((rival.home,), (), 0)
            elif ride := self.way_to(state, rival, rival.home, range(1, top + 1)):
                yield ride

    def _shunts_home(self, state: State, rival: Player, defended: str | None) -> Iterator[Ride]:
        """A Flag on a line with the rival's HQ can be shunted straight there."""
        too_soon = self.state.round + (state.seat(rival.name) < self.seat) <= self.game.house.flag_round
        if too_soon or not self.game.affords(SHUNTING_FLAG, rival.tokens):
            return
        for team, at in sorted(state.flags.items()):
            if team != rival.team and defended in (None, team):
                exact = shunt_speeds(self.graph, at, rival.home or "")
                if ride := self.way_to(state, rival, at, [lv for lv in self.speeds(rival) if lv in exact]):
                    yield ride

    @cached_property
    def _target_stations(self) -> set[str | None]:
        me = self.state.me
        return {*self.state.flags.values(), *([me.home] if self.game.carried(me) else [])}

    def meets(self, move: Move) -> bool:
        return not self._target_stations.isdisjoint(move.ride.path[1:]) or super().meets(move)

    def follow_ups(self, turn: Turn, action: Action) -> Iterable[Act]:
        if action is DROPPING_FLAG:
            carried = [team for team in self.game.carried(turn.me) if team != turn.me.team]
            drops = [DROPPING_FLAG(team, turn.me.home or "") for team in carried]
            heavy = turn.me.team in self.game.carried(turn.me)
            return (
                [*drops, DROPPING_FLAG(turn.me.team or "", turn.start.me.station or "")] if heavy else drops
            )
        if action is LOOTING and turn.shunted:
            carried = self.game.carried(turn.state.player(turn.shunted))
            return [LOOTING(flag(team)) for team in carried] or [LOOTING("Bk")]
        return super().follow_ups(turn, action)
