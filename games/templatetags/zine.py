"""Tags for any page: times, press and navigation."""

from datetime import datetime

from django import template
from django.shortcuts import resolve_url
from django.utils import dateformat, timezone
from django.utils.html import format_html

from games import markup

register = template.Library()
register.filter("press", markup.render)


@register.filter
def clock(moment: datetime) -> str:
    """A time in the reader's zone, with the zone named: `Fri 25 Dec 2026, 18:00 GMT`."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    # Many zones have no abbreviation, only an offset such as +04.
    return f"{dateformat.format(local, 'D j M Y, H:i')} {zone if zone.isalpha() else 'UTC' + zone}"


@register.simple_tag
def when(moment: datetime | None) -> str:
    return _time(moment, "past")


@register.simple_tag
def deadline(moment: datetime | None) -> str:
    """As `when`, and times.js adds a countdown."""
    return _time(moment, "deadline")


def _time(moment: datetime | None, kind: str) -> str:
    if not moment:
        return ""
    return format_html(
        '<time datetime="{}" title="{}" data-moment="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        timezone.get_current_timezone_name(),
        kind,
        clock(moment),
    )


@register.filter
def minus(number: object) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, to: str, label: str) -> str:
    """A link to a route or an address, which is marked while the reader is at or under it."""
    url = resolve_url(to)
    request = getattr(context, "request", None)
    if request and request.path.startswith(url):
        return format_html('<a href="{}" aria-current="true">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
