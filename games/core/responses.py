"""Reading a posted number, and the responses that views share."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import cache_control

from games.core.errors import Busy, Forbidden, Late, Refused, Stale
from nomicweb.ops.limits import TooOften

private = cache_control(private=True, no_store=True)

STATUSES: dict[type[Exception], int] = {Forbidden: 403, Stale: 409, Late: 409, TooOften: 429, Busy: 503}


def plain_text(*paragraphs: str) -> HttpResponse:
    text = "\n\n".join(filter(None, paragraphs))
    return HttpResponse(f"{text}\n", content_type="text/plain; charset=utf-8")


def page_of(request: HttpRequest, rows: Any, size: int, copy: Callable[[Any], list[Any]]) -> Page[Any]:
    """The page that was asked for, with copies in place of its rows."""
    page: Page[Any] = Paginator(rows, size).get_page(request.GET.get("page"))
    page.object_list = copy(page.object_list)
    return page


def status_of(refusal: Exception) -> int:
    return STATUSES.get(type(refusal), 400)


def number_in(data: QueryDict, name: str) -> int | None:
    return read_number(data.get(name, ""))


def read_number(written: str) -> int | None:
    return int(written) if written.isdecimal() and len(written) < 10 else None


def key_of(posted: Mapping[str, object]) -> str:
    """The same for both halves of a double click. Each drawing of a form has its own CSRF token."""
    # A QueryDict's items have only the last value of each field, and so only the last row of a list.
    fields = posted.lists() if isinstance(posted, QueryDict) else posted.items()
    return hashlib.sha256(repr(sorted(fields)).encode()).hexdigest()


def required_number(data: QueryDict, name: str) -> int:
    number = number_in(data, name)
    if number is None:
        raise incomplete()
    return number


def incomplete() -> Refused:
    return Refused("Part of the form was missing. Check it and send it again.")
