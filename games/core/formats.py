"""Times, numbers, quotations and warnings as pages and plain text show them."""

from datetime import datetime

from django.utils import dateformat, timezone

ILLEGAL_LIST = "A choice that cannot be played is passed over, and you are fined only if that leaves none."
"""What comes of insisting on a list for a whole round."""


def local_time(moment: datetime) -> str:
    """A time in the reader's zone, with the zone named: `Fri 25 Dec 2026, 18:00 GMT`."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    # Many zones have no abbreviation, only an offset such as +04.
    return f"{dateformat.format(local, 'D j M Y, H:i')} {zone if zone.isalpha() else 'UTC' + zone}"


def minus(number: object) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def quotation(text: str) -> str:
    """Someone's words in plain text, marked so that they cannot pass for the site's own."""
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())
