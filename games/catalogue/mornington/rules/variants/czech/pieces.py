"""The five kinds of piece, and where each could go on an empty map (4.2.1)."""

import re
from functools import lru_cache

from games.catalogue.mornington.rules.house import TOP_LV
from games.catalogue.mornington.rules.reach import Reach, at_hops, jumps, rides
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.turn import COMMUTER
from network.graph import Graph

MAJORS = {"C": "Commuter", "I": "Inspector", "D": "Driver", "B": "Busker"}
TOURIST = "Tourist"
PROMOTIONS = ("Inspector", "Driver", "Busker")
BUSKER_HEIGHT = 3
CODE = re.compile(r"C|[CIDB]T|[IDB](?:[2-9]|[1-9][0-9])?")

Board = dict[str, tuple[str, str]]
"""The owner and code of the piece at each occupied station."""


def kind(piece: str) -> str:
    return TOURIST if piece.endswith("T") else MAJORS[piece[0]]


def pieces_of(player: Player) -> dict[str, str]:
    """The station of each of the player's pieces, the Commuter first."""
    return {COMMUTER: player.station, **player.pieces} if player.station else {}


def in_order(pieces: dict[str, str]) -> dict[str, str]:
    """Major pieces before Tourists, so that nothing depends on the order in which they were listed."""
    ranked = sorted(
        pieces, key=lambda piece: (piece.endswith("T"), "CIDB".index(piece[0]), len(piece), piece)
    )
    return {piece: pieces[piece] for piece in ranked}


def board(state: State) -> Board:
    return {at: (player.name, piece) for player in state.players for piece, at in pieces_of(player).items()}


@lru_cache(maxsize=128)
def range_of(graph: Graph, piece_kind: str, station: str, unmoved: bool = False) -> Reach:
    """The ordinary Moves of any piece but a Commuter. An Inspector has its Charge Tunnel as well."""
    if piece_kind == "Busker":
        return jumps(graph, station, at_hops(graph, station, BUSKER_HEIGHT))
    if piece_kind != TOURIST:
        return Reach(graph, graph.runs(station))
    hops = graph.rides(station, 1)
    runs = [
        run
        for line in (_starting_lines(graph, station) if unmoved else ())
        for run in graph.runs(station, stops=graph.interchanges, line=line)
        if run.end in graph.interchanges and run.steps > 1
    ]
    return Reach(graph, hops + runs)


def _starting_lines(graph: Graph, station: str) -> list[str]:
    """The lines that join a Tourist's starting station to its major piece's."""
    majors = {
        start.station for starts in graph.starts.values() for start in starts if start.tourist == station
    }
    return [line for neighbour, line in graph.segments(station) if neighbour in majors]


def control_of(graph: Graph, player: Player, piece: str, station: str) -> list[Reach]:
    """Everywhere the piece could go without spending tokens. A Commuter's Special Moves control nothing."""
    if piece == COMMUTER:
        return [
            rides(graph, station, lv) for lv in range(max(player.lv - 1, 1), min(player.lv + 1, TOP_LV) + 1)
        ]
    return _control(graph, piece, station, piece in player.unmoved)


@lru_cache(maxsize=128)
def _control(graph: Graph, piece: str, station: str, unmoved: bool) -> list[Reach]:
    reach = range_of(graph, kind(piece), station, unmoved)
    return (
        [reach, jumps(graph, station, graph.same_current(station))] if kind(piece) == "Inspector" else [reach]
    )
