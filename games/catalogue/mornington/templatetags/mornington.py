"""Tags for the Mornington games' own templates."""

from django import template

from games.catalogue.mornington.rules.events import BlockLifted, ChangedLV, Earned, Ended, Paid, Rode, whose
from games.catalogue.mornington.rules.variants.anti_mc import PaidFare
from games.core.published import Report
from games.engine.protocol import Event

register = template.Library()

ROUTINE = (BlockLifted, ChangedLV, Earned, Ended, Paid, PaidFare)
"""Book-keeping that the Token Table shows, and the result, which heads the page."""


@register.filter
def in_brief(report: Report) -> str:
    """Who went where, and anything that could decide the game."""
    return " ".join(filter(None, map(_briefly, report.events)))


def _briefly(event: Event) -> str:
    if isinstance(event, Rode):
        return f"{whose(event.player, event.piece)} rode to {event.path[-1]}."
    if isinstance(event, Earned) and event.terminus:
        return f"{event.player} earned {event.tokens}."
    return "" if isinstance(event, ROUTINE) else event.describe()
