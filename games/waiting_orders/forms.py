"""A ranked list, of a waiting player or for a whole round, as the order page shows and reads it."""

from dataclasses import dataclass
from itertools import takewhile, zip_longest
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from games.boards import board_for
from games.engine.errors import OrderError
from games.engine.info import Info
from games.engine.ranked import MOST_CHOICES, Choice, read_choice, write_list
from games.engine.whole_rounds import WholeRounds, headed
from games.models import StandingOrders
from games.orders.context import SeatContext

SPARE_ROWS = 2
LEAST_ROWS = 3


@dataclass(frozen=True)
class Checked:
    choice: Choice
    applies: bool
    """Whether its condition holds now."""
    reading: str
    error: OrderError | None
    loses: bool = False


def list_context(seat_context: SeatContext) -> dict[str, Any] | None:
    """None where the player has no turn to wait for."""
    form_context, row = seat_context.form_context, seat_context.row
    if (
        row.info.simultaneous
        or row.is_practice
        or row.turn is None
        or form_context.player in row.turn.to_play
        or seat_context.is_out
    ):
        return None
    stored = StandingOrders.objects.filter(occupant=seat_context.occupant).first()
    choices = stored.choices if stored else []
    return _rows(seat_context, choices) | {
        "saved_at": stored.saved_at if stored else None,
        "checked": [_check(seat_context, form_context.player, choice) for choice in choices],
        "turns_taken": seat_context.occupant.turns,
    }


def round_context(seat_context: SeatContext) -> dict[str, Any] | None:
    """None unless the player is to send a list for a whole round."""
    form_context = seat_context.form_context
    if not (seat_context.row.info.whole_rounds and form_context.actor):
        return None
    game, state, player = form_context.rules, form_context.state, form_context.player
    rules = WholeRounds(game)
    lines = rules.lines(state, player, form_context.on_file.order.text) if form_context.on_file else []
    shown = [replace(line.choice, text=headed(line.actor, player, line.choice.text)) for line in lines]
    others = [actor for actor in rules.actors_of(state, player) if actor != player]
    return _rows(seat_context, shown, LEAST_ROWS) | {
        "checked": [_check(seat_context, line.actor, line.choice) for line in lines],
        "others": [(actor, game.legal(game.as_if_to_play(state, actor), actor)) for actor in others],
        "before": list(takewhile(lambda actor: actor != player, game.rest_of_round(state))),
    }


def _rows(seat_context: SeatContext, choices: list[Choice], least: int = 0) -> dict[str, Any]:
    form_context = seat_context.form_context
    rows = posted_choices(seat_context.draft) if "choice" in seat_context.draft else choices
    graph, spare = form_context.rules.table.graph, max(SPARE_ROWS, least - len(rows))
    return {
        "rows": rows + [Choice("")] * min(spare, MOST_CHOICES - len(rows)),
        "typed": rows != choices,
        "pieces": list(form_context.rules.pieces(form_context.state)),
        "stations": list(graph.stations) if graph else [],
        "most": MOST_CHOICES,
    }


def posted_choices(posted: QueryDict) -> list[Choice]:
    """The rows that are not blank, and one too many at most."""
    columns = (posted.getlist(name) for name in ("choice", "piece_if", "station_if"))
    rows = [Choice(*row) for row in zip_longest(*columns, fillvalue="") if "".join(row).strip()]
    return rows[: MOST_CHOICES + 1]


def posted_order(info: Info, posted: QueryDict) -> str:
    """What Send sends: for a whole round the list or, if that is empty, the one order on the board."""
    choices = posted_choices(posted) if info.whole_rounds else []
    return write_list(choices) or board_for(info).order_text(posted)


def _check(seat_context: SeatContext, actor: str, choice: Choice) -> Checked:
    form_context = seat_context.form_context
    rules, player = form_context.rules, form_context.player
    applies = choice.applies(rules, form_context.state)
    try:
        _, reading = read_choice(rules, rules.as_if_to_play(form_context.state, actor), actor, choice)
    except OrderError as error:
        return Checked(choice, applies, headed(actor, player, choice.text), error)
    loses = actor == player and seat_context.board.loses(form_context, reading)
    return Checked(choice, applies, headed(actor, player, reading), None, loses)
