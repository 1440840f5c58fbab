"""Why no way fits an order's Move, and what would work."""

from itertools import islice

from msgspec.structs import replace

from games.catalogue.mornington.rules.actions import LV
from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.local_names import line_title
from games.catalogue.mornington.rules.reach import rides
from games.catalogue.mornington.rules.turn import Order, Turn
from games.engine.english import count, listed
from games.engine.errors import Illegal
from games.engine.house import HOUSE_RULE

MOST_SUGGESTIONS = 3
MOST_NAMED = 12


def no_way(game: BaseRules, turn: Turn, order: Order) -> Illegal:
    message, rule = _diagnose(game, turn, order)
    moves = game.each_move(turn.start, to=order.to)
    found = (str(move.order) for move in moves if move.piece == order.piece)
    return Illegal(message, rule, list(islice(found, MOST_SUGGESTIONS)))


def _diagnose(game: BaseRules, turn: Turn, order: Order) -> tuple[str, str]:
    station = order.to
    reach, obstacles = game.reach(turn), game.obstacles(turn)
    lines = game.graph.lines_at(station)
    if order.line and order.line not in lines:
        return f"{station} is on {listed(lines)}, not {order.line}.", "Notation"
    if order.via and (turn.special or turn.me.station is None):
        return "A jump passes through no station, so leave out the via.", "Notation"
    if station == game.origin(turn):
        return f"A Move cannot end where it starts, at {station}.", "Riding"
    if barred := next(reach.fitting(station, order.line, order.via, frozenset()), None):
        return game.obstruction(turn, next(stop for stop in barred.path[1:-1] if stop in obstacles))
    if closure := _closure(game, turn, order):
        return closure, HOUSE_RULE
    if turn.special:
        ends = turn.special.destinations(turn)
        more = f" and {len(ends) - MOST_NAMED} more" if len(ends) > MOST_NAMED else ""
        leads = f"to {listed(ends[:MOST_NAMED], 'or')}{more}" if ends else "nowhere"
        return f"From here {turn.special.notation} leads {leads}, not to {station}.", turn.special.rule
    if turn.is_own_piece and (advice := _other_lv(game, turn, order)):
        return advice, "Riding"
    if other := next(reach.fitting(station, "", (), obstacles), None):
        way = Order(to=station, line=other.line, via=other.changes)
        return f"{station} cannot be reached that way, but it can as {way}.", "Riding"
    return game.out_of_reach(turn, station)


def _closure(game: BaseRules, turn: Turn, order: Order) -> str | None:
    """The closed station or line that is all that stops the Move."""
    graph = game.graph
    if not (graph.closed or graph.closed_lines):
        return None
    kept = {key: value for key, value in game.table.house.items() if key not in ("closed", "closed_lines")}
    reopened = type(game)(replace(game.table, options={**game.table.options, "house": kept}))
    for ride in reopened.reach(turn).fitting(order.to, order.line, order.via, game.obstacles(turn)):
        closed = [station for station in ride.path[1:] if station in graph.closed]
        closed += [line_title(graph.lines[line].name) for line in ride.lines if line in graph.closed_lines]
        if closed:
            return f"That way needs {closed[0]}, which a house rule has closed."
    return None


def _other_lv(game: BaseRules, turn: Turn, order: Order) -> str | None:
    """How to change the LV so that the ride fits, by the least that will do."""
    now = game.steps(turn)
    least = game.graph.hops(turn.here, order.to)
    for steps in sorted(range(1, game.top_lv(turn) + 1), key=lambda steps: abs(steps - now)):
        if steps < least and order.to not in game.graph.termini:
            continue
        reach = rides(game.graph, turn.here, steps)
        if any(reach.fitting(order.to, order.line, order.via, game.obstacles(turn))):
            have = (
                f"your meal makes the ride {now}" if turn.extra_steps and now else f"your LV is {turn.me.lv}"
            )
            return f"{order.to} is {count(steps, 'step')} away and {have}: {_advice(turn, steps)}."
    return None


def _advice(turn: Turn, steps: int) -> str:
    if steps <= turn.extra_steps:
        return "leave out the meal"
    written = sum(int(act.args[0]) for act in turn.acts if act.action is LV)
    change = written + steps - turn.extra_steps - turn.me.lv
    if not change:
        return "leave out the LV change"
    act = LV(f"{change:+}")
    price = LV.price(turn, act.args)
    advice = f"make it {act}" if written else f"add {act}"
    if not price:
        return advice
    beyond = "" if turn.start.me.tokens.covers(price) else ", more than you have"
    return f"{advice}, which costs {price}{beyond}"
