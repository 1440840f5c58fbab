"""Tags for any page: times, press and navigation."""

import re
from datetime import datetime
from functools import lru_cache

from django import template
from django.conf import settings
from django.shortcuts import resolve_url
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from games.core import markup
from games.core.formats import local_time, minus
from nomicweb import identity
from nomicweb.notices.views import count_unread
from nomicweb.players.views import account_of

register = template.Library()
register.filter(local_time)
register.filter(minus)
register.filter("press", markup.render)
register.filter("markdown", markup.render_document)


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
        local_time(moment),
    )


@register.simple_tag
def zine() -> identity.Identity:
    """A tag, since the pages for a fault are drawn with no context."""
    return identity.current()


@register.simple_tag
def site_name() -> str:
    return identity.current().name


@register.simple_tag
def site_url() -> str:
    return settings.SITE_URL


@register.filter
def order_links(text: str) -> str:
    """Plain text in which the addresses of this site's order pages, and no others, are links."""
    address = re.escape(escape(settings.SITE_URL)) + r"(/games/\d+/orders/)"
    return SafeString(re.sub(address, r'<a href="\1">\g<0></a>', escape(text)))


@register.simple_tag(takes_context=True)
def unread(context: template.RequestContext) -> str:
    """A mark for the masthead. It costs a query, so only the home page has it."""
    count = count_unread(account_of(context.request))
    return (
        format_html(' <b class="unread">{}<span class="visually-hidden"> unread</span></b>', count)
        if count
        else ""
    )


@lru_cache
def _address(to: str) -> str:
    return resolve_url(to)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, to: str, label: str) -> str:
    """A link to a route or an address, which is marked while the reader is at or under it."""
    url = _address(to)
    request = getattr(context, "request", None)
    # A practice game's address is under /games/, but it belongs to Practice.
    practising = getattr(context.get("game"), "is_practice", False)
    if request and (_address("games:practice") if practising else request.path).startswith(url):
        return format_html('<a href="{}" aria-current="true">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)
