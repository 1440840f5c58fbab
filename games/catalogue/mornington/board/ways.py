"""Where a piece can go, the best way to each station, and the words for a way."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from games.catalogue.mornington.rules import Act, Game, Move, Order, State
from games.catalogue.mornington.rules.actions import OPENING
from games.catalogue.mornington.rules.local_names import line_title
from games.catalogue.mornington.rules.refereeing import referee
from games.catalogue.mornington.rules.variants.czech.captures import TAKING
from games.catalogue.mornington.rules.variants.czech.pieces import kind
from games.catalogue.mornington.rules.wording import PLACEHOLDER
from games.engine.english import count
from games.engine.errors import Illegal

MOST_WAYS = 24
JUMPS = {"Home": "Go Home", "Wild": "Go Wild", "Charge Tunnel": "Charge Tunnel"}


def preliminaries(draft: Order) -> tuple[Act, ...]:
    """The actions chosen before the Move, without those that come with it."""
    return tuple(act for act in draft.before if not act.action.shapes_move)


class Ways:
    """The Moves of one position, worked out once for each set of preliminaries."""

    def __init__(self, rules: Game, state: State) -> None:
        self.rules, self.state = rules, state
        self._found: dict[tuple[Act, ...], dict[str, dict[str, list[Move]]]] = {}

    def of(self, draft: Order) -> dict[str, list[Move]]:
        """The Moves of the draft's piece by station, the one that a tap should choose first."""
        return self.by_piece(preliminaries(draft)).get(draft.piece, {})

    def by_piece(self, before: tuple[Act, ...] = ()) -> dict[str, dict[str, list[Move]]]:
        if before not in self._found:
            found: dict[str, dict[str, list[Move]]] = {}
            try:
                moves = (*self.rules.moves(self.state, before), *self._to_closed_goal(before))
            except Illegal:  # Such as [Run Run Run] at the top LV, once a typed [LV-1] is set aside.
                moves = ()
            for move in sorted(moves, key=lambda move: _rank(self.state, move)):
                found.setdefault(move.piece, {}).setdefault(move.station, []).append(move)
            self._found[before] = found
        return self._found[before]

    def others(self, order: Order) -> list[Move]:
        """The ways to an order's station: each LV, Special Move and line, and each route at its own LV."""
        kinds = self.of(order).get(order.to, [])
        same = next((move for move in kinds if set(move.before) == set(order.before)), None)
        routes = self.rules.routes(self.state, same) if same and same.ride.steps else []
        # Routes come last, so that a crowd of them cannot push out a kind of way.
        kept = [*kinds, *(move for move in routes if all(move.ride != each.ride for each in kinds))]
        legal = [move for move in kept[:MOST_WAYS] if self.rules.allows(self.state, move.order)]
        return sorted(legal, key=lambda move: _rank(self.state, move))

    def _to_closed_goal(self, before: tuple[Act, ...]) -> list[Move]:
        """A closed goal is within reach of a player who can open it."""
        rules, opened = self.rules, (*before, self.rules.opening)
        if not rules.allows(self.state, Order(before=opened, stay="Farkle")):
            return []
        moves = rules.moves(self.state, opened, to=rules.graph.goal)
        return [replace(move, price=move.price + rules.list_price(OPENING)) for move in moves]


def _rank(state: State, move: Move) -> tuple[int, bool, bool, int, int]:
    """Cheapest first. Then a ride, since it earns; one that opens an action; and the least change."""
    changes = len(move.ride.changes)
    return move.price.total, bool(move.special), not chances(state, move), abs(move.lv_change), changes


def chances(state: State, move: Move) -> list[str]:
    """What lies on this way that may be missing from another."""
    met = [
        f"arrives on {other.name}'s line"
        for other in state.others()
        if move.ride.steps and (other.station, other.line) == (move.station, move.line)
    ]
    passed = move.ride.path[1:-1]
    return met + [f"passes the {team} Flag" for team, at in sorted(state.flags.items()) if at in passed]


def describe(rules: Game, state: State, move: Move) -> str:
    """As in "Line Velocity 3: Victoria to Green Park, then Jubilee"."""
    names = [rules.graph.lines[code].name for code, _ in groupby(move.ride.lines)]
    if not move.ride.steps:
        how = move.special or ("Straddle" if state.me.station else "")
        return f"{how}, on to {line_title(names[0])}" if how else names[0]
    legs = [f"{name} to {change}" for name, change in zip(names, move.ride.changes, strict=False)]
    route = ", then ".join((*legs, names[-1]))
    if pins := [station for station in move.via or () if station not in move.ride.changes]:
        route += f", via {', '.join(pins)}"
    if move.piece not in ("", "C"):
        return route
    return f"Line Velocity {referee.begin(rules, state, move.piece, move.before).me.lv}: {route}"


def heading(move: Move) -> str:
    """The group that a destination is listed under."""
    price = str(move.price) if move.price else "Free"
    if any(act.action is TAKING for act in move.after):
        return f"Taking, for {price}"
    return f"{price}, by {move.special}" if move.special else price


def summary(move: Move) -> str:
    """As in "Ride 4 stops to Oval, for 2 Black."."""
    piece = f"{kind(move.piece)}: " if move.piece else ""
    taking = "".join(f", and Take the {act.args[0]}" for act in move.after if act.action is TAKING)
    if move.ride.steps:
        how = f"Ride {count(move.ride.steps, 'stop')} to"
    else:
        how = "Start at" if len(move.ride.path) == 1 else f"{JUMPS.get(move.special, 'Straddle')} to"
    return f"{piece}{how} {move.station}{taking}{f', for {move.price}' if move.price else ''}."


def station_of(act: Act) -> str:
    """The station that fills one of the act's blanks, if any does."""
    blanks = zip(PLACEHOLDER.findall(act.action.forms[0]), act.args, strict=False)
    return next((arg for blank, arg in blanks if blank in ("station", "stop")), "")


def by_price(moves: Iterable[Move]) -> list[Move]:
    return sorted(moves, key=lambda move: (move.price.total, bool(move.special), heading(move), move.station))
