"""Control and check (4.2.3, 4.2.4)."""

from collections.abc import Iterator, Set

from games.catalogue.mornington.rules.reach import Reach, is_clear
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.turn import COMMUTER
from games.catalogue.mornington.rules.variants.czech.pieces import board, control_of, kind, pieces_of
from games.engine.protocol import Event
from network.graph import Graph, Ride


class Check(Event, frozen=True):
    """`attacker`'s `piece` threatens `player`'s Commuter along `path`. A `jump` passes through nothing."""

    player: str
    attacker: str
    piece: str
    path: tuple[str, ...]
    lines: tuple[str, ...]
    jump: bool

    @property
    def source(self) -> str:
        how = ", by Charge Tunnel" if self.jump and kind(self.piece) == "Inspector" else ""
        return f"{self.attacker}'s {kind(self.piece)} at {self.path[0]}{how}"

    def describe(self) -> str:
        return f"{self.player}'s Commuter at {self.path[-1]} is in check from {self.source}."


class Threats:
    """The enemies of one player, ready to say whether any Move would leave that player in check."""

    def __init__(self, graph: Graph, state: State, player: Player) -> None:
        self._player = player
        self._blocks = state.blocks
        self._obstacles = {*state.blocks}
        self._enemies: list[tuple[str, str, Reach]] = []
        self._aimed: dict[str, list[tuple[str, str, Ride]]] = {}
        for other in state.players:
            pieces = pieces_of(other)
            self._obstacles.update(pieces.values())
            if other.name != player.name:
                self._enemies += [
                    (other.name, piece, reach)
                    for piece, station in pieces.items()
                    for reach in control_of(graph, other, piece, station)
                ]

    def standing(self) -> list[Check]:
        """The checks on the player now, one for each attacking piece."""
        found: dict[tuple[str, str], Check] = {}
        for check in self._checks(self._player.station or "", self._obstacles, ""):
            found.setdefault((check.attacker, check.piece), check)
        return list(found.values())

    def after(self, piece: str, ride: Ride) -> Check | None:
        """A check that would stand after this Move, with any piece at its end Taken."""
        start, end = ride.path[0], ride.path[-1]
        commuter = end if piece == COMMUTER else self._player.station or ""
        if not self._aimed_at(commuter):
            return None
        return next(
            self._checks(commuter, (self._obstacles - {start}) | {end} | self._blocks.keys(), end), None
        )

    def _checks(self, station: str, obstacles: Set[str], taken: str) -> Iterator[Check]:
        for attacker, piece, ride in self._aimed_at(station):
            if ride.path[0] != taken and is_clear(ride, obstacles):
                yield Check(self._player.name, attacker, piece, ride.path, ride.lines, not ride.steps)

    def _aimed_at(self, station: str) -> list[tuple[str, str, Ride]]:
        """Every way by which an enemy could reach the station if nothing stood between."""
        if station not in self._aimed:
            self._aimed[station] = [
                (attacker, piece, ride)
                for attacker, piece, reach in self._enemies
                if station in reach.ends and station not in self._blocks
                for ride in reach.all_to(station)
            ]
        return self._aimed[station]


def controlled(graph: Graph, state: State, player: Player, piece: str | None = None) -> set[str]:
    """Where the player's pieces, or the one given, could move or Take. Pins and Red tokens do not count."""
    obstacles = board(state).keys() | state.blocks.keys()
    own = pieces_of(player)
    shut = {*own.values(), *state.blocks, *([] if state.mc_open else [graph.goal])}
    return {
        station
        for code, start in own.items()
        if piece in (None, code)
        for reach in control_of(graph, player, code, start)
        for station in reach.ends
        if station not in shut and any(is_clear(ride, obstacles) for ride in reach.all_to(station))
    }
