"""A waiting player's ranked list, as the order page shows and reads it."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from games.actions.standing import MOST_CHOICES
from games.engine.errors import OrderError
from games.models.orders import Choice
from games.views.play.papers import Papers

SPARE_ROWS = 2


@dataclass(frozen=True)
class Checked:
    choice: Choice
    applies: bool
    """Whether its condition holds now."""
    reading: str
    error: OrderError | None
    loses: bool = False


def list_context(papers: Papers) -> dict[str, Any] | None:
    """None where the player has no turn to wait for."""
    sitting, row = papers.sitting, papers.row
    if row.info.simultaneous or row.is_practice or row.turn is None or sitting.player in row.turn.to_play:
        return None
    standings = sitting.game.standings
    if standings and any(line.out for line in standings.rows if line.player == sitting.player):
        return None
    stored = papers.standing_orders()
    choices = stored.choices if stored else []
    rows = posted_choices(papers.draft) if "choice" in papers.draft else choices
    graph = sitting.rules.table.graph
    return {
        "saved_at": stored.saved_at if stored else None,
        "checked": _check(papers, choices),
        "rows": rows + [Choice("")] * min(SPARE_ROWS, MOST_CHOICES - len(rows)),
        "typed": rows != choices,
        "pieces": list(sitting.rules.pieces(sitting.state)),
        "stations": list(graph.stations) if graph else [],
        "turns_taken": papers.occupant.turns,
        "most": MOST_CHOICES,
    }


def posted_choices(posted: QueryDict) -> list[Choice]:
    """The rows that are not blank, and one too many at most."""
    columns = (posted.getlist(name) for name in ("choice", "piece_if", "station_if"))
    rows = [Choice(*row) for row in zip_longest(*columns, fillvalue="") if "".join(row).strip()]
    return rows[: MOST_CHOICES + 1]


def _check(papers: Papers, choices: list[Choice]) -> list[Checked]:
    if not choices:
        return []
    sitting = papers.sitting
    rules = sitting.rules
    state, pieces = rules.as_if_to_play(sitting.state, sitting.player), rules.pieces(sitting.state)
    checked = []
    for choice in choices:
        applies = not choice.piece or pieces.get(choice.piece) == choice.station
        try:
            text, refusal = rules.for_filing(state, sitting.player, choice.text)
            if refusal:
                raise refusal
            reading = rules.read(state, sitting.player, text)
            checked.append(Checked(choice, applies, reading, None, papers.hook("loses")(sitting, reading)))
        except OrderError as error:
            checked.append(Checked(choice, applies, choice.text, error))
    return checked
