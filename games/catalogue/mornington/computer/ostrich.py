"""Hunt the Ostrich: close off its escapes, pass the Stick to a rival, and steer it out of reach."""

import math
from collections.abc import Iterable, Iterator
from functools import partial

from games.catalogue.mornington.computer.distances import union
from games.catalogue.mornington.computer.search import Search, token_value
from games.catalogue.mornington.rules import Act, Action, Game, Move, Player, State
from games.catalogue.mornington.rules.actions import LOOTING, SHUNTING, WALKING
from games.catalogue.mornington.rules.turn import Turn
from games.catalogue.mornington.rules.variants.ostrich.hunt import (
    GIVING_STICK,
    OSTRICH,
    PECKING,
    POUNCING,
    RUNNING,
    STICK,
    holder,
)
from games.engine.chance import Chance
from network.graph import Ride

THREAT = 10.0
STICK_COST = 2.0


def search(game: Game, state: State, chance: Chance) -> Search:
    return (OstrichSearch if state.me.name == OSTRICH else HunterSearch)(game, state, chance)


class _HuntSearch(Search):
    def cover(self, state: State, player: Player) -> int:
        """Where the player could be after their next turn."""
        here = self.distances.bits([player.station])
        return here | self.range_of(player, self.speeds(player)) | self.jumps(state, player)

    def hunters(self, state: State) -> list[Player]:
        """Those who may Pounce on their next turn."""
        carrier = holder(state)
        return [p for p in state.players[:-1] if p.station and not p.pecked and not p.allied_with(carrier)]

    def pounces(self, state: State, hunters: Iterable[Player]) -> Iterator[Ride]:
        ostrich_at = state.players[-1].station
        for hunter in hunters if ostrich_at else ():
            assert ostrich_at is not None
            if ostrich_at == hunter.station or self.jumps(state, hunter) & self.distances.bit[ostrich_at]:
                yield Ride((ostrich_at,), (), 0)
            elif ride := self.way_to(
                state, hunter, ostrich_at, self.speeds_with_meals(hunter, hunter.tokens.bronze)
            ):
                yield ride


class HunterSearch(_HuntSearch):
    actions = (WALKING, POUNCING, SHUNTING, LOOTING, GIVING_STICK)

    def value(self, state: State) -> float:
        me, ostrich = state.players[self.seat], state.players[-1]
        stick_cost = STICK_COST * holder(state).allied_with(me)
        if ostrich.station is None:
            return (
                self.cover(state, me).bit_count() / 10
                + self.distances.passes[me.station or ""][6].bit_count() / 50
            )
        escapes = self.cover(state, ostrich)
        mine = escapes & self.cover(state, me)
        # Where a rival who plays earlier in the round could Pounce too, the win would be theirs.
        earlier = [hunter for hunter in self.hunters(state) if state.seat(hunter.name) < self.seat]
        theirs = escapes & union(self.cover(state, p) for p in earlier if not p.allied_with(me))
        share = (
            1.5 * mine.bit_count() + 1.5 * (mine & ~theirs).bit_count() - theirs.bit_count()
        ) / escapes.bit_count()
        turns = self.distances.turns(me.station or "", me.lv, ostrich.station, passing=True)
        near = -0.6 * turns - 0.05 * self.graph.hops(ostrich.station, me.station or "")
        danger = THREAT * sum(1 for _ in self.threats(state))
        return 2 * share + near + 1.5 * token_value(me) - stick_cost - danger

    def threats(self, state: State) -> Iterator[Ride]:
        """Only rivals who play before the Ostrich does."""
        me, later = state.players[self.seat], state.names[self.seat + 1 :]
        return self.pounces(
            state, (p for p in self.hunters(state) if p.name in later and not p.allied_with(me))
        )

    def finishing_moves(self) -> Iterable[Move]:
        ostrich_at = self.state.players[-1].station
        return self.moves_to(ostrich_at) if ostrich_at and self.state.me.station else ()

    def follow_ups(self, turn: Turn, action: Action) -> Iterable[Act]:
        if action is POUNCING and turn.me.station != turn.state.players[-1].station:
            return ()
        return [
            act for act in super().follow_ups(turn, action) if action is not LOOTING or STICK not in act.args
        ]


class OstrichSearch(_HuntSearch):
    """The Ostrich's turn, played for the Stick's holder, who loses if anyone Pounces."""

    actions = (PECKING, WALKING)

    def value(self, state: State) -> float:
        ostrich = state.players[-1]
        ostrich_at, hunters = ostrich.station or "", self.hunters(state)
        turns = partial(self.distances.turns, target=ostrich_at, passing=True)
        lead = min((turns(hunter.station or "", hunter.lv) for hunter in hunters), default=3)
        room = self.cover(state, ostrich).bit_count()
        # A hunter who plays later in the round can still be foiled by those who play before.
        caught = [any(self.pounces(state, [hunter])) for hunter in hunters]
        danger = sum(THREAT / (1 + state.seat(h.name)) for h, can in zip(hunters, caught, strict=True) if can)
        return min(lead, 3) + 0.2 * math.pow(room, 0.5) + token_value(ostrich) - danger

    def threats(self, state: State) -> Iterator[Ride]:
        return self.pounces(state, self.hunters(state))

    def finishing_moves(self) -> Iterable[Move]:
        me = self.state.me
        runs = self.game.affords(RUNNING, me.tokens) and me.lv < self.game.house.top_lv
        return (
            [move for move in self.game.moves(self.state, [RUNNING()], False) if move.lv_change > 0]
            if runs
            else []
        )
