"""The Czech Variant: win pieces by forks, and check the enemy Commuter until it has no escape left to buy.

Each Move is valued by the position after it: material, the pieces left hanging on both sides, and how many
safe escapes each Commuter has. Sets of stations are bits, as in `distances`.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.catalogue.mornington.computer.distances import Distances, distances_of, union
from games.catalogue.mornington.computer.search import WIDE_BEAM, WIN, Candidate, played
from games.catalogue.mornington.rules import PASS, Czech, Game, Move, Order, Player, State, Tokens
from games.catalogue.mornington.rules.actions import TUNNEL, WILD
from games.catalogue.mornington.rules.house import TOP_LV
from games.catalogue.mornington.rules.reach import rides
from games.catalogue.mornington.rules.variants.czech.captures import PROMOTING, TAKING
from games.catalogue.mornington.rules.variants.czech.pieces import kind, range_of
from games.engine.chance import Chance

WORTH = {"Commuter": 0.0, "Inspector": 9.0, "Driver": 7.0, "Busker": 3.0, "Tourist": 1.2}
NOISE = 0.12
MOST_MATES_TRIED = 12
MATE_WORK = 15
"""Trying a mate takes about as long as valuing this many positions."""
MOST_PAID_POINTS = 2
FAST = 6
"""A Commuter's control is estimated from rides of up to this LV, since longer ones are slow to follow."""


class Piece(NamedTuple):
    kind: str
    station: str
    unmoved: bool = False


class Army(NamedTuple):
    commuter: str
    lv: int
    tokens: Tokens
    pieces: tuple[Piece, ...]

    @classmethod
    def of(cls, player: Player) -> "Army":
        pieces = tuple(Piece(kind(code), at, code in player.unmoved) for code, at in player.pieces.items())
        return cls(player.station or "", player.lv, player.tokens, pieces)


@lru_cache(maxsize=1024)
def _ways(distances: Distances, piece: Piece, lv: int) -> tuple[int, list[int], list[int]]:
    """All that the piece could pass, each set of stations passed, and where it could then end."""
    graph = distances.graph
    reach = rides(graph, piece.station, lv) if lv else range_of(graph, *piece)
    ways = {0: distances.tunnels[piece.station] if piece.kind == "Inspector" else 0}
    for station in reach.ends:
        for ride in reach.all_to(station):
            passed = distances.bits(ride.path[1:-1])
            ways[passed] = ways.get(passed, 0) | distances.bit[station]
    return union(ways), list(ways), list(ways.values())


@lru_cache(maxsize=2048)
def _open(distances: Distances, piece: Piece, lv: int, obstacles: int) -> int:
    _, passes, ends = _ways(distances, piece, lv)
    return union(end for passed, end in zip(passes, ends, strict=True) if not passed & obstacles)


def control(distances: Distances, piece: Piece, obstacles: int, lv: int = 0) -> int:
    return _open(distances, piece, lv, obstacles & _ways(distances, piece, lv)[0])


class Evaluator:
    def __init__(self, game: Czech, state: State) -> None:
        self.game, self.distances = game, distances_of(game.graph)
        self.rush_hour = game.is_rush_hour(replace(state, round=state.round + 1))
        self.taking = game.list_price(TAKING)
        self.wild = self.distances.bits(state.wild)
        self.blocks = self.distances.bits(state.blocks)
        self.shut = (
            self.distances.shut | self.blocks | (0 if state.mc_open else self.distances.bit[game.graph.goal])
        )

    def value(self, ours: Army, enemies: list[Army]) -> tuple[float, bool]:
        """How good the position is with the enemies to play, and whether it may be mate."""
        bit = self.distances.bit
        occupied = self.blocks | union(self._stations(army) for army in (ours, *enemies))
        # A Commuter cannot shelter behind itself, so lines are drawn through the Commuters.
        through = occupied & ~self.distances.bits(army.commuter for army in (ours, *enemies))
        attacks, threats = self._attacks(ours, through), [self._attacks(enemy, through) for enemy in enemies]
        ours_all, theirs_all = union(attacks.values()), union(union(each.values()) for each in threats)
        losses = self._hanging(
            ours, ours_all, [t for e, t in zip(enemies, threats, strict=True) if self._can_take(e)]
        )
        free, paid = self._escapes(ours, occupied, theirs_all)
        value = self._strength(ours) - losses[0] + 0.35 * _mobility(free, paid) + 0.004 * ours_all.bit_count()
        mate = False
        for enemy, defends in zip(enemies, threats, strict=True):
            free, paid = self._escapes(enemy, occupied, ours_all)
            gains = self._hanging(enemy, union(defends.values()), [attacks] if self._can_take(ours) else [])
            pressure = (
                0.15 * gains[0] + 0.7 * gains[1] - 0.5 * _mobility(free, paid) + self._pursuit(ours, enemy)
            )
            if len(ours.pieces) > len(enemy.pieces) + 1:
                pressure += self._endgame_pressure(enemy, ours_all | self._stations(ours), ours)
            if ours_all & bit[enemy.commuter]:
                pressure += 0.1 if losses[0] else 0.15 + 0.7 * gains[0] + 0.9 * (not free)
                mate |= not (free or paid)
            value += (pressure - self._strength(enemy)) / len(enemies)
        return value, mate

    def _can_take(self, army: Army) -> bool:
        return army.tokens.covers(self.taking)

    def _stations(self, army: Army) -> int:
        bit = self.distances.bit
        return bit[army.commuter] | union([bit[piece.station] for piece in army.pieces])

    def _rides(self, army: Army, obstacles: int, least: int, most: int) -> int:
        piece, speeds = Piece("Commuter", army.commuter), range(max(least, 1), min(most, TOP_LV) + 1)
        ends = self.distances.ends[army.commuter]
        return union(
            [ends[lv] if lv > FAST else control(self.distances, piece, obstacles, lv) for lv in speeds]
        )

    def _attacks(self, army: Army, obstacles: int) -> dict[str, int]:
        """What each kind of piece controls."""
        found = {"Commuter": self._rides(army, obstacles, army.lv - 1, army.lv + 1)}
        for piece in army.pieces:
            found[piece.kind] = found.get(piece.kind, 0) | control(self.distances, piece, obstacles)
        return found

    def _hanging(self, army: Army, defended: int, attackers: list[dict[str, int]]) -> list[float]:
        """What Taking each of the army's pieces would gain after any recapture, the most first."""
        gains = [0.0, 0.0]
        for attacks in attackers:
            reach = union(attacks.values())
            for piece in army.pieces:
                if reach & (bit := self.distances.bit[piece.station]):
                    price = 0.0
                    if defended & bit and self._can_take(army):
                        price = min(WORTH[name] or WIN for name, ends in attacks.items() if ends & bit)
                    gains.append(WORTH[piece.kind] - price)
        return sorted(gains, reverse=True)

    def _escapes(self, army: Army, occupied: int, attacked: int) -> tuple[int, int]:
        """How many safe stations the Commuter can reach for nothing, and how many more for tokens."""
        game, safe = self.game, ~(attacked | self.shut | self._stations(army))
        points = 1 + army.tokens.times(game.house.lv_point, MOST_PAID_POINTS)
        free = self._rides(army, occupied, army.lv - 1, army.lv + 1) & safe
        if self.rush_hour:
            return free.bit_count(), 0
        paid = self._rides(army, occupied, army.lv - points, army.lv + points) if points > 1 else 0
        paid |= self.wild if game.affords(WILD, army.tokens) else 0
        paid |= self.distances.tunnels[army.commuter] if game.affords(TUNNEL, army.tokens) else 0
        return free.bit_count(), (paid & safe & ~free).bit_count()

    def _strength(self, army: Army) -> float:
        away, tokens = self.game.graph.hops_from(self.game.graph.meridian), army.tokens
        material = sum(WORTH[piece.kind] for piece in army.pieces)
        march = sum(
            2 / (2 + away[p.station]) - 0.04 * away[p.station] for p in army.pieces if p.kind == "Tourist"
        )
        return (
            material
            + march
            + 0.5 * math.pow(min(tokens.red, 8), 0.7)
            + 0.04 * min(tokens.black + tokens.green, 10)
        )

    def _endgame_pressure(self, enemy: Army, covered: int, ours: Army) -> float:
        """With pieces to spare: watch the stations that the Commuter could jump to, close in, and check."""
        exits = self.wild * bool(enemy.tokens.red) | self.distances.tunnels[enemy.commuter]
        check = bool(covered & self.distances.bit[enemy.commuter])
        return 0.6 * check - 0.3 * (exits & ~covered).bit_count() + self._pursuit(ours, enemy)

    def _pursuit(self, ours: Army, enemy: Army) -> float:
        away = self.game.graph.hops_from(enemy.commuter)
        return -0.015 * sum(away[piece.station] for piece in ours.pieces if piece.kind != "Tourist")


def _mobility(free: int, paid: int) -> float:
    return math.pow(min(free + 0.4 * paid, 30), 0.5)


def _after(game: Czech, state: State, move: Move, ours: Army, enemies: list[Army]) -> tuple[Army, list[Army]]:
    """The armies after a Move, worked out without the engine's cost except when the Commuter moves."""
    if move.after:
        enemies = [
            e._replace(pieces=tuple(p for p in e.pieces if p.station != move.station)) for e in enemies
        ]
    if move.piece == "C":
        return Army.of(game.check(state, move.order).me), enemies
    new = Piece("Inspector" if _promotes(game, move) else kind(move.piece), move.station)
    pieces = tuple(new if piece.station == move.ride.path[0] else piece for piece in ours.pieces)
    return Army(ours.commuter, ours.lv, ours.tokens - move.price, pieces), enemies


def _promotes(game: Czech, move: Move) -> bool:
    return move.station == game.graph.meridian and kind(move.piece) == "Tourist" and PROMOTING in game.actions


def _order(game: Czech, move: Move) -> Order:
    return move.order.then(PROMOTING("Inspector")) if _promotes(game, move) else move.order


class CzechSearch:
    def __init__(self, game: Game, state: State, chance: Chance) -> None:
        assert isinstance(game, Czech)
        self.game, self.state = game, state
        self.random = Random(chance.below(f"computer/{state.round}/{state.me.name}", 1 << 64))
        self.work = 0

    def ranked(self, wide: bool = False) -> list[Candidate]:
        valued = sorted(self._valued(), key=lambda entry: -entry[0])
        self.work += len(valued)
        for move in [move for _, mate, move in valued if mate][:MOST_MATES_TRIED]:
            self.work += MATE_WORK
            candidate = self._played(move, WIN)
            if _outs(candidate.after) > _outs(self.state):
                return [candidate]
        best = [self._played(move, value) for value, _, move in valued[: WIDE_BEAM if wide else 1]]
        return best or [played(self.game, self.state, PASS, 0)]

    def ideas(self, ranked: list[Candidate]) -> Iterable[Candidate]:
        return ()

    def _valued(self) -> Iterator[tuple[float, bool, Move]]:
        """Each Move's value, and whether it may mate."""
        game, state = self.game, self.state
        evaluator, ours, enemies = (
            Evaluator(game, state),
            Army.of(state.me),
            list(map(Army.of, state.others())),
        )
        moves = game.moves(state)
        modest = [move for move in moves if abs(move.lv_change) <= 1 + MOST_PAID_POINTS] or moves
        for move in {(move.piece, move.station, move.lv_change): move for move in reversed(modest)}.values():
            value, mate = evaluator.value(*_after(game, state, move, ours, enemies))
            yield value + self.random.random() * NOISE, mate, move

    def _played(self, move: Move, value: float) -> Candidate:
        return played(self.game, self.state, _order(self.game, move), value)


def _outs(state: State) -> int:
    return sum(player.out for player in state.players)
