"""Where the contest is: what each piece can reach, and the stations that the view should hold."""

from typing import NamedTuple

from games.catalogue.mornington.rules import (
    AntiMC,
    CaptureTheFlag,
    Czech,
    Game,
    HuntTheOstrich,
    Mornington,
    Player,
    State,
)
from games.catalogue.mornington.rules.actions import TUNNEL
from games.catalogue.mornington.rules.variants.czech.pieces import kind, pieces_of
from games.catalogue.mornington.rules.variants.ostrich.hunt import OSTRICH


class Reach(NamedTuple):
    stations: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()
    """Those of them that are reached by no track."""


def reach_of(rules: Game, state: State, player: Player, piece: str) -> Reach:
    """Where a Czech piece could move or Take, or where any other could ride for nothing."""
    start = pieces_of(player)[piece]
    if state.outcome:
        return Reach()
    if isinstance(rules, Czech):
        stations = tuple(sorted(rules.controlled(state, player.name, piece)))
        current = rules.graph.same_current(start) if kind(piece) == "Inspector" else ()
        return Reach(stations, tuple(station for station in stations if station in current))
    # The Ostrich's escapes include the jumps that it can pay for.
    is_bird = player.name in rules.seatless
    moves = rules.moves(rules.as_if_to_play(state, player.name), paid=is_bird)
    kept = [move for move in moves if not move.price or move.special]
    tunnels = {move.station for move in kept if move.special == TUNNEL.name}
    return Reach(tuple(sorted({move.station for move in kept})), tuple(sorted(tunnels)))


def essential(rules: Game, state: State) -> list[str]:
    """The stations that stay in view however small that makes the map."""
    if isinstance(rules, Czech):
        return list(rules.board(state))
    if isinstance(rules, HuntTheOstrich) and (bird := state.player(OSTRICH).station):
        rides = rules.moves(rules.as_if_to_play(state, OSTRICH), paid=False)
        return list(dict.fromkeys((bird, *(move.station for move in rides))))
    return []


def prizes(rules: Game, state: State) -> list[str]:
    """The stations, besides the pieces', where the game will be decided."""
    if isinstance(rules, CaptureTheFlag):
        return [*state.flags.values(), *rules.hqs(state).values()]
    return [rules.graph.goal] if isinstance(rules, Mornington | AntiMC) else []
