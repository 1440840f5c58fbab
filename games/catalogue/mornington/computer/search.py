"""The search shared by the games with one piece each.

Each Move is played and the result valued. Those that meet something, and the best few of the rest, are
tried with each run of useful actions. The best few of all those are then tried with Blocks against whatever
still threatens. The work depends only on the position, so a seed always gives the same order.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple, Protocol

from games.catalogue.mornington.computer.distances import distances_of, union
from games.catalogue.mornington.rules import FARKLE, PASS, Act, Action, Game, Move, Order, Player, State
from games.catalogue.mornington.rules.actions import (
    BLOCKING,
    COLLECTING,
    EATING,
    HOME,
    LOOTING,
    LV,
    PURCHASING,
    SHUNTING,
    SHUNTING_STACK,
    STACKING,
    STRADDLE,
    TUNNEL,
    WALKING,
    WILD,
)
from games.catalogue.mornington.rules.house import CHOCOLATE, FOOD, TOP_LV
from games.catalogue.mornington.rules.reach import at_hops, rides
from games.catalogue.mornington.rules.refereeing.choices import attempt
from games.catalogue.mornington.rules.refereeing.referee import close
from games.catalogue.mornington.rules.turn import Turn
from games.engine.chance import Chance
from games.engine.errors import Illegal
from network.graph import Ride

WIN = 1000.0
BEAM = 5
WIDE_BEAM = 12
MOST_HOMES = 60
MOST_MEETINGS = 40
MOST_PAID_POINTS = 3
"""A larger LV change is tried only if it meets something."""


class Candidate(NamedTuple):
    value: float
    order: Order
    turn: Turn
    after: State


class Ranking(Protocol):
    """One player's look at one turn."""

    work: int
    """How many positions it has valued."""

    def ranked(self, wide: bool = False) -> list[Candidate]:
        """The best few orders, the best first. A `wide` search tries more kinds, and returns more."""

    def ideas(self, ranked: list[Candidate]) -> Iterable[Candidate]:
        """Orders whose worth shows only in later turns."""


Ranker = Callable[[Game, State, Chance], Ranking]


def played(game: Game, state: State, order: Order, value: float) -> Candidate:
    """Raises Illegal."""
    turn = game.check(state, order)
    closed = turn.fork()
    close(game, closed, None)
    return Candidate(value, order, turn, closed.state)


class Search:
    actions: tuple[Action, ...] = (SHUNTING, LOOTING, COLLECTING, WALKING)
    """Those worth trying after a Move, in the order in which they would be played."""
    noise = 0.15
    """The most that is added at random to a Move's value, so that equal Moves take turns."""
    straddles = False
    """Whether it reckons with a Straddle on anyone's next turn."""

    def __init__(self, game: Game, state: State, chance: Chance) -> None:
        self.game, self.state, self.graph = game, state, game.graph
        self.distances = distances_of(game.graph)
        self.seat = state.mover
        self.random = Random(chance.below(f"computer/{state.round}/{state.me.name}", 1 << 64))
        self.work = 0

    # What each game decides for itself

    def value(self, state: State) -> float:
        """How good an undecided position is for the player who has just moved."""
        raise NotImplementedError

    def threats(self, state: State) -> Iterable[Ride]:
        """The rides by which others could win, or do serious harm, before the player's next turn."""
        return ()

    def meets(self, move: Move) -> bool:
        """Whether the Move gives some action a target."""
        return any(other.station == move.station for other in self.state.others())

    def homes(self, moves: list[Move]) -> list[Move]:
        """The first Moves to consider: a sample, so that games do not all begin alike."""
        return sorted(moves, key=lambda _: self.random.random())[:MOST_HOMES]

    def finishing_moves(self) -> Iterable[Move]:
        """Moves that need actions before them, and might win."""
        return ()

    def follow_ups(self, turn: Turn, action: Action) -> Iterable[Act]:
        acts = [Act(action, args) for args in action.candidates(turn)]
        return [act for act in acts if act.args[0] not in ("Re", "Bu", "Gr")] if action is LOOTING else acts

    def extras(self, candidate: Candidate) -> Iterator[tuple[Act, ...]]:
        """Runs of actions that might end this order, and that pay only in a later turn."""
        yield (stacking(candidate.turn),)

    # The search

    def ranked(self, wide: bool = False) -> list[Candidate]:
        beam, actions = (WIDE_BEAM, (SHUNTING_STACK, *self.actions)) if wide else (BEAM, self.actions)
        candidates: list[Candidate] = []
        meetings: list[Candidate] = []
        for order, meets in self._orders(wide):
            with suppress(Illegal):
                turn = self.game.check(self.state, order)
                candidate = self._evaluate(turn, order, self.random.random() * self.noise)
                (meetings if meets else candidates).append(candidate)
        roots = _top(candidates, beam) + _top(meetings, MOST_MEETINGS)
        candidates = [longer for candidate in roots for longer in self._with_actions(candidate, actions)]
        blocked = [each for candidate in _top(candidates, BEAM) for each in self._with_blocks(candidate)]
        return _top(blocked + (_top(candidates, len(candidates))[BEAM:] if wide else []), 4 * beam)

    def ideas(self, ranked: list[Candidate]) -> Iterator[Candidate]:
        """Each of the extras, with the order that it suits best."""
        best: dict[Action, Candidate] = {}
        for candidate in ranked if self.state.me.station else ():
            for acts in self.extras(candidate):
                longer: Candidate | None = candidate
                for act in acts:
                    longer = longer and next(self._extended(longer, [act]), None)
                if longer and longer.value > best.setdefault(acts[0].action, longer).value:
                    best[acts[0].action] = longer
        return iter(best.values())

    def _moves_with_meals(self) -> Iterator[Move]:
        """The rides that need food, with no LV change that costs tokens."""
        for meal in _meals() if self.state.me.station else ():
            with suppress(Illegal):
                yield from self.game.moves(self.state, meal, paid=False)

    def _orders(self, wide: bool) -> Iterator[tuple[Order, bool]]:
        seen: set[object] = set()
        moves = self.game.moves(self.state)
        if self.state.me.station is None:
            moves = self.homes(moves)
        for move in (*moves, *self.finishing_moves(), *(self._moves_with_meals() if wide else ())):
            meets = self.meets(move)
            key = (move.station, move.before, meets and move.line)
            if key not in seen and (meets or abs(move.lv_change) <= MOST_PAID_POINTS or not seen):
                seen.add(key)
                yield move.order, meets
        for order in (
            (FARKLE, FARKLE.first(LV("+1")), FARKLE.first(LV("-1"))) if self.state.me.station else ()
        ):
            yield order, True
        if not seen:
            yield PASS, False

    def _evaluate(self, turn: Turn, order: Order, noise: float) -> Candidate:
        self.work += 1
        closed = turn.fork()
        close(self.game, closed, None)
        after = closed.state
        worth = self._worth(after)
        # Of the orders that win, the plainest makes the best hint.
        return Candidate(worth + noise - len(order.acts) * (worth == WIN), order, turn, after)

    def _worth(self, state: State) -> float:
        if state.outcome and state.outcome.winners:
            return WIN if self.state.me.name in state.outcome.winners else -WIN
        me = state.players[self.seat]
        # Closures can leave a piece with nowhere to start.
        return -WIN if me.out else self.value(state) if me.station else 0

    def _with_actions(self, candidate: Candidate, actions: tuple[Action, ...]) -> Iterator[Candidate]:
        yield candidate
        if candidate.turn.start.me.station is None:
            return
        for place, action in enumerate(actions):
            for longer in self._extended(candidate, self.follow_ups(candidate.turn, action)):
                yield from self._with_actions(longer, actions[place + 1 :])

    def _with_blocks(self, candidate: Candidate) -> Iterator[Candidate]:
        yield candidate
        if self.state.me.station and self.game.affords(BLOCKING, candidate.turn.me.tokens):
            stations = dict.fromkeys(at for ride in self.threats(candidate.after) for at in ride.path[1:])
            yield from self._extended(candidate, map(BLOCKING, stations))

    def _extended(self, candidate: Candidate, acts: Iterable[Act]) -> Iterator[Candidate]:
        order, noise = FARKLE if candidate.order == PASS else candidate.order, None
        for act in acts:
            if turn := attempt(self.game, candidate.turn, act):
                noise = candidate.value - self._worth(candidate.after) if noise is None else noise
                yield self._evaluate(turn, order.then(act), noise)

    # What others could do

    def rivals(self, state: State) -> list[Player]:
        """Those on the map who are on another side, in the order in which they will play."""
        me, players = state.players[self.seat], state.players[self.seat + 1 :] + state.players[: self.seat]
        return [player for player in players if player.station and not player.allied_with(me)]

    def speeds(self, player: Player) -> range:
        """The LVs that the player can afford to ride at next turn."""
        points = 1 + player.tokens.times(self.game.house.lv_point, TOP_LV)
        top = self.game.house.top_lv
        return range(max(min(player.lv, top) - points, 1), min(player.lv + points, top) + 1)

    def speeds_with_meals(self, player: Player, spare: int) -> range:
        """The same, and the longer rides that food in the luggage or `spare` Bronze would allow."""
        speeds, shop = self.speeds(player), self.game.shop
        sold = FOOD if player.station and self.graph.stations[player.station].national_rail else (CHOCOLATE,)
        meals = [
            shop[food]
            for food in (FOOD if EATING in self.game.actions else ())
            if food in player.luggage or (food in sold and shop[food] <= spare)
        ]
        return range(speeds.start, min(speeds[-1] + max(meals, default=0), self.game.house.top_lv) + 1)

    def jumps(self, state: State, player: Player) -> int:
        found = 0
        if self.game.affords(HOME, player.tokens):
            found |= self.distances.bits([player.home])
        if self.game.affords(WILD, player.tokens):
            found |= self.distances.bits(state.wild)
        if player.station and self.game.affords(TUNNEL, player.tokens):
            found |= self.distances.tunnels[player.station]
        height = len(state.stacks.get(player.station or "", ())) if self.straddles else 0
        if player.station and height and self.game.affords(STRADDLE, player.tokens):
            found |= self.distances.bits(at_hops(self.graph, player.station, height))
        return found

    def range_of(self, player: Player, speeds: Iterable[int]) -> int:
        return union(self.distances.ends[player.station][lv] for lv in speeds) if player.station else 0

    def blocks_against(self, state: State, player: Player) -> set[str]:
        """The Blocks that will still stand when the player's turn comes."""

        def wait(name: str) -> int:
            return (state.seat(name) - self.seat - 1) % len(state.players)

        return {station for station, name in state.blocks.items() if wait(name) > wait(player.name)}

    def way_to(
        self, state: State, player: Player, target: str, speeds: Iterable[int], line: str = ""
    ) -> Ride | None:
        """A ride that would take the player to the target on their next turn."""
        start, bit = player.station or "", self.distances.bit[target]
        for lv in speeds:
            if self.distances.ends[start][lv] & bit and target not in (
                shut := self.blocks_against(state, player)
            ):
                reach = rides(self.graph, start, lv)
                for arrival in reach.ends.get(target, ()):
                    if line in ("", arrival) and (ride := reach.best(target, arrival, shut)):
                        return ride
        return None

    def moves_to(self, target: str, *first: Act) -> Iterator[Move]:
        """The Moves to the target after these acts, with or without a meal from the luggage or the shop."""
        for meal in ((), *_meals()):
            with suppress(Illegal):
                yield from self.game.moves(self.state, (*first, *meal), to=target)[:1]


def stacking(turn: Turn) -> Act:
    """A token of the colour best spared, on the station where the Move ended."""
    return STACKING(max(("Bu", "Re", "Bk", "Gr"), key=turn.me.tokens.coins.__getitem__), turn.here)


def _meals() -> list[tuple[Act, ...]]:
    return [*((EATING(food),) for food in FOOD), *((PURCHASING(food), EATING(food)) for food in FOOD)]


def token_value(player: Player) -> float:
    """The coloured tokens' worth, in turns. The first few of a colour are worth the most."""
    tokens = player.tokens
    black, blue, red, green = (
        math.pow(n, 0.7) for n in (tokens.black, tokens.blue, tokens.red, tokens.green)
    )
    return 0.35 * black + 0.2 * blue + 0.12 * (red + green)


def soft_min(turns: Sequence[float], spread: float = 1.0) -> float:
    """A soft minimum: the leader counts most, but a close second counts too."""
    return -spread * math.log(sum(math.exp(-each / spread) for each in turns)) if turns else 0


def _top(candidates: list[Candidate], count: int) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.value)[:count]
