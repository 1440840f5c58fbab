"""Tags for Cottaging's own templates."""

from django import template

from games.catalogue.cottaging.rules.events import FINE_CAUSES, Encounter, Fine, Side, Standoff, Triggered
from games.core.published import Report
from games.engine.protocol import Standings

register = template.Library()


@register.filter
def encounters(report: Report) -> list[tuple[Encounter, Standoff | None]]:
    standoffs = {event.players[0]: event for event in report.events if isinstance(event, Standoff)}
    found = (event for event in report.events if isinstance(event, Encounter))
    return [(encounter, standoffs.get(encounter.sides[0].player)) for encounter in found]


@register.filter
def fines(report: Report) -> list[tuple[Fine, str]]:
    return [(event, FINE_CAUSES[event.cause]) for event in report.events if isinstance(event, Fine)]


@register.filter
def triggered(report: Report) -> list[Triggered]:
    return [event for event in report.events if isinstance(event, Triggered)]


@register.filter
def sides_of(report: Report, player: str) -> tuple[Side, Side] | None:
    """The player's half of their encounter, and their opponent's."""
    for encounter, _ in encounters(report):
        for own, other in (encounter.sides, reversed(encounter.sides)):
            if own.player == player:
                return own, other
    return None


@register.filter
def place_of(standings: Standings, player: str) -> dict[str, int | str]:
    scores = {row.player: int(row.cells[0]) for row in standings.rows}
    own, best = scores[player], max(scores.values())
    place = 1 + sum(score > own for score in scores.values())
    joint = "joint " if list(scores.values()).count(own) > 1 else ""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place, "th")  # A game has at most 16 players.
    return {"place": f"{joint}{place}{ending}", "score": own, "behind": best - own}


@register.filter
def races(standings: Standings) -> list[dict[str, object]]:
    """For each player's strip: their place, and their score as a share of the leader's."""
    best = max(1, *(int(row.cells[0]) for row in standings.rows))
    return [
        {"name": row.player, "share": max(int(row.cells[0]), 0) / best, **place_of(standings, row.player)}
        for row in standings.rows
    ]
