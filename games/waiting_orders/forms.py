"""A waiting player's ranked list, as the order page shows and reads it."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from games.engine.errors import OrderError
from games.models.orders import Choice, StandingOrders
from games.orders.context import SeatContext
from games.waiting_orders.actions import MOST_CHOICES

SPARE_ROWS = 2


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
    ):
        return None
    standings = form_context.game.standings
    if standings and any(line.out for line in standings.rows if line.player == form_context.player):
        return None
    stored = StandingOrders.objects.filter(occupant=seat_context.occupant).first()
    choices = stored.choices if stored else []
    rows = posted_choices(seat_context.draft) if "choice" in seat_context.draft else choices
    graph = form_context.rules.table.graph
    return {
        "saved_at": stored.saved_at if stored else None,
        "checked": _check(seat_context, choices),
        "rows": rows + [Choice("")] * min(SPARE_ROWS, MOST_CHOICES - len(rows)),
        "typed": rows != choices,
        "pieces": list(form_context.rules.pieces(form_context.state)),
        "stations": list(graph.stations) if graph else [],
        "turns_taken": seat_context.occupant.turns,
        "most": MOST_CHOICES,
    }


def posted_choices(posted: QueryDict) -> list[Choice]:
    """The rows that are not blank, and one too many at most."""
    columns = (posted.getlist(name) for name in ("choice", "piece_if", "station_if"))
    rows = [Choice(*row) for row in zip_longest(*columns, fillvalue="") if "".join(row).strip()]
    return rows[: MOST_CHOICES + 1]


def _check(seat_context: SeatContext, choices: list[Choice]) -> list[Checked]:
    if not choices:
        return []
    form_context = seat_context.form_context
    rules = form_context.rules
    state, pieces = (
        rules.as_if_to_play(form_context.state, form_context.player),
        rules.pieces(form_context.state),
    )
    checked = []
    for choice in choices:
        applies = not choice.piece or pieces.get(choice.piece) == choice.station
        try:
            text, refusal = rules.for_filing(state, form_context.player, choice.text)
            if refusal:
                raise refusal
            reading = rules.read(state, form_context.player, text)
            checked.append(
                Checked(choice, applies, reading, None, seat_context.board.loses(form_context, reading))
            )
        except OrderError as error:
            checked.append(Checked(choice, applies, choice.text, error))
    return checked
