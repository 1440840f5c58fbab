"""Putting the order on a line, or in a spreadsheet's row, to the rules."""

from dataclasses import replace

from games.core import validation
from games.core.errors import Refused
from games.core.gm.game_view import GMGameView
from games.engine.english import listed
from games.engine.errors import OrderError
from games.models import Seat
from games.orders.batch.columns import Row
from games.orders.batch.line import Line
from games.orders.batch.strays import (
    order_within,
    other_turn,
)
from games.orders.queries import read_order


def judge_order(gm_view: GMGameView, line: Line) -> Line:
    seat, turn = line.seat, gm_view.game.turn
    assert seat is not None and turn is not None
    actor = turn.actor_of(seat.name)
    if seat.occupant is None or seat.is_computer:
        return replace(line, note=f"{seat.name} is {'a computer' if seat.occupant else 'an empty seat'}.")
    if actor is None:
        return replace(line, note=f"It is not {seat.name}’s turn: {listed(turn.to_play)} is to play.")
    if not line.order:
        return replace(line, note=f"There is no order after {seat.name}’s name.")
    ahead = 0 if line.later_turn is None else line.later_turn - turn.number
    if not 0 <= ahead <= gm_view.rules.turns_ahead(gm_view.state):
        return replace(line, note=f"This is for turn {line.later_turn}, but turn {turn.number} is open.")
    try:
        reading = read_order(
            gm_view.rules, gm_view.state, actor, validation.order(line.order, gm_view.game.info), ahead
        )
    except Refused as refusal:
        return replace(line, note=str(refusal))
    if isinstance(reading, OrderError):
        if other := order_within(gm_view, line.order, besides=seat):
            return replace(
                line, note=f"This line also has an order for {other}. Give each a line of its own."
            )
        return replace(line, verdict="illegal", note=str(reading))
    notes = [f"This is for the {actor}."] if actor != seat.name else []
    notes += ["It replaces the order on file."] if seat.duty != Seat.Duty.AWAITED and not ahead else []
    return replace(line, verdict="read", reading=reading, note=" ".join(notes))


def read_cells(gm_view: GMGameView, line: Line, cells: Row) -> Line:
    for title, cell in cells.ignored:
        if fault := other_turn(gm_view, f"{title} {cell}"):
            return replace(line, note=fault)
        if gm_view.rules.mentions_order(gm_view.state, cell):
            return replace(line, note=f"“{cell}”, under {title}, could be an order. Move it or delete it.")
    line = judge_order(gm_view, line)
    ignored = f"Ignored: {listed(title for title, _ in cells.ignored)}." if cells.ignored else ""
    return replace(line, note=f"{line.note} {ignored}".strip())
