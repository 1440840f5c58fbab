"""Tags for the Mornington games' own templates."""

from django import template

from games.catalogue.mornington.board import recap
from games.catalogue.mornington.rules.tokens import COLOURS

register = template.Library()
register.filter("in_brief", recap.in_brief)


@register.filter
def token_name(code: str) -> str:
    """ "Black" for "Bk". Any other heading is left as it is."""
    return COLOURS.get(code, code)
