"""Setting out the pieces: from the start table (4.2.5), or as a position lists them."""

from collections import Counter
from itertools import permutations

from msgspec import Struct

from games.catalogue.mornington.rules.notation import position
from games.catalogue.mornington.rules.turn import COMMUTER, Turn, without
from games.catalogue.mornington.rules.variants.czech.captures import find_piece
from games.catalogue.mornington.rules.variants.czech.pieces import in_order, pieces_of
from games.engine.chance import Chance
from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.names import find_name
from games.engine.protocol import Event, Position
from network.graph import Graph

MOST_PIECES = 32


class QuadrantDrawn(Event, frozen=True):
    player: str
    quadrant: str

    def describe(self) -> str:
        return f"{self.player} starts in the {self.quadrant} quadrant."


class _Quadrants(Struct):
    quadrants: dict[str, str] = {}


class _Army(Struct):
    pieces: dict[str, str] | None = None
    unmoved: position.Names = []


def starting_pieces(graph: Graph, quadrant: str) -> dict[str, str]:
    starts = graph.starts[quadrant]
    return {s.piece[0]: s.station for s in starts} | {f"{s.piece[0]}T": s.tourist for s in starts}


def set_out(turn: Turn, setup: Position, chance: Chance) -> None:
    graph, names = turn.game.graph, turn.state.names
    entries = position.by_player(setup.get("players", {}), names)
    quadrants = _given_quadrants(graph, setup, names)
    waiting = []
    for player in turn.state.players:
        name, entry = player.name, entries.get(player.name, {})
        if any(entry.get(key) for key in ("station", "line", "home")):
            raise SetupError(f"A Czech player has pieces, and no station, line or home: see {name}'s entry.")
        army = position.convert(entry, _Army, f"{name}'s entry")
        turn.update(name, quadrant=quadrants.get(name))
        if player.out:
            continue
        if army.pieces is not None:
            _place(turn, name, _read_pieces(graph, name, army.pieces), army.unmoved)
        elif name in quadrants:
            _deal(turn, name, quadrants[name])
        else:
            waiting.append(name)
    _draw(turn, waiting, [q for q in sorted(graph.starts) if q not in quadrants.values()], chance)
    for station, number in sorted(_occupants(turn).items()):
        if number > 1:
            raise SetupError(f"Two pieces stand at {station}, which rule 4.2.2 forbids.")


def _occupants(turn: Turn) -> Counter[str]:
    return Counter(station for player in turn.state.players for station in pieces_of(player).values())


def _given_quadrants(graph: Graph, setup: Position, names: list[str]) -> dict[str, str]:
    quadrants: dict[str, str] = {}
    for name, text in position.by_player(
        position.convert(setup, _Quadrants, "The setup").quadrants, names
    ).items():
        quadrant = find_name(text, graph.starts)
        if quadrant is None:
            raise SetupError(f"There is no quadrant {quoted(text)}. They are {listed(graph.starts)}.")
        if quadrant in quadrants.values():
            raise SetupError(f"Two players have the {quadrant} quadrant.")
        quadrants[name] = quadrant
    return quadrants


def _draw(turn: Turn, names: list[str], free: list[str], chance: Chance) -> None:
    """Draw quadrants, passing over any where a listed piece already stands."""
    graph, taken = turn.game.graph, _occupants(turn)
    clear = [q for q in free if taken.keys().isdisjoint(starting_pieces(graph, q).values())]
    if len(clear) < len(names):
        raise SetupError(f"No quadrant is left clear for {listed(names)}: give them pieces.")
    for name, quadrant in zip(
        names, chance.choice("quadrants", list(permutations(clear, len(names)))), strict=True
    ):
        _deal(turn, name, quadrant)
        turn.tell(QuadrantDrawn(name, quadrant))


def _deal(turn: Turn, name: str, quadrant: str) -> None:
    pieces = starting_pieces(turn.game.graph, quadrant)
    turn.update(name, quadrant=quadrant)
    _place(turn, name, pieces, [piece for piece in pieces if piece.endswith("T")])


def _read_pieces(graph: Graph, name: str, written: dict[str, str]) -> dict[str, str]:
    if len(written) > MOST_PIECES:
        raise SetupError(f"{name} may have {MOST_PIECES} pieces at most.")
    pieces: dict[str, str] = {}
    for text, station in written.items():
        piece = find_piece(text)
        if piece is None or piece in pieces:
            raise SetupError(
                f"{name}'s pieces are written like C, I, DT and B2, each once: not {quoted(text)}."
            )
        pieces[piece] = position.station(graph, station, f"{name}'s pieces")
    if COMMUTER not in pieces:
        raise SetupError(f"{name} is still in, so needs a Commuter (C).")
    return pieces


def _place(turn: Turn, name: str, pieces: dict[str, str], unmoved: list[str]) -> None:
    starts = {start.tourist for starts in turn.game.graph.starts.values() for start in starts}
    for piece in unmoved:
        if not piece.endswith("T") or pieces.get(piece) not in starts:
            raise SetupError(f"{name}'s {quoted(piece)} is listed as unmoved, but is no Tourist at a start.")
    others = in_order(without(pieces, COMMUTER))
    turn.update(name, station=pieces[COMMUTER], pieces=others, unmoved=frozenset(unmoved))
