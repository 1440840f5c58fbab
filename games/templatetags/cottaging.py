"""Tags for Cottaging's own templates."""

from django import template

from games.engine.cottaging.events import FINE_CAUSES, Encounter, Fine, Standoff
from games.published import Report

register = template.Library()


@register.filter
def encounters(report: Report) -> list[tuple[Encounter, Standoff | None]]:
    standoffs = {event.players[0]: event for event in report.events if isinstance(event, Standoff)}
    found = (event for event in report.events if isinstance(event, Encounter))
    return [(encounter, standoffs.get(encounter.sides[0].player)) for encounter in found]


@register.filter
def fines(report: Report) -> list[tuple[Fine, str]]:
    return [(event, FINE_CAUSES[event.cause]) for event in report.events if isinstance(event, Fine)]
