"""Issues, as pages and as plain text, and the page about the zine."""

from datetime import date
from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.core.page_cache import cached_page, editions
from games.core.responses import plain_text
from games.models import Game, SiteSettings
from games.zine import queries, sections, text
from games.zine.parts import Part
from games.zine.queries import PublicIssue

ISSUES_TO_A_PAGE = 52


@require_safe
def issue(request: HttpRequest, day: str | None = None, *, as_text: bool = False) -> HttpResponse:
    issues = queries.issues()
    this = queries.current(issues) if day is None else _issue_of(day, issues)
    if day not in (None, this.day.isoformat()):
        return redirect(this.text_url if as_text else this.url)
    unstored = [] if this.part_count else queries.parts_of(this)
    page = page_of(request, this.part_count or len(unstored))
    part = (
        queries.read_part(unstored[page.number - 1]) if unstored else queries.stored_part(this, page.number)
    )
    place = issues.index(this)
    beside = {"earlier": issues[place - 1] if place else None, "later": next(iter(issues[place + 1 :]), None)}
    shown = editions(Game.objects.filter(pk__in=part.ids("game")).order_by("pk"))
    shown += editions(queries.waiting_lists(this)) if unstored else []
    return cached_page(
        request,
        (this, this.is_late, beside, page, part, shown),
        lambda: show(request, this, part, page, as_text=as_text, **beside),
    )


def page_of(request: HttpRequest, parts: int) -> Page[int]:
    return Paginator(range(parts), 1).get_page(request.GET.get("page"))


def show(
    request: HttpRequest, issue: PublicIssue, part: Part, page: Page[int], *, as_text: bool, **more: Any
) -> HttpResponse:
    contents = sections.read(issue, part)
    if as_text:
        return plain_text(text.as_text(issue, contents, page.number, page.paginator.num_pages))
    context = {
        "issue": issue,
        "page": page,
        "has_mail": settings.MAIL_ENABLED,
        "contents": contents,
        "is_edited": issue.is_edited and issue.published_at is not None,
        "kinds": {section.game.kind: section.game.info for section in contents.games}.values(),
    }
    return render(request, "games/zine/zine.html", context | more)


@require_safe
def back_issues(request: HttpRequest) -> HttpResponse:
    page = Paginator(queries.issues()[::-1], ISSUES_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/zine/back_issues.html", {"page": page})


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    site = SiteSettings.load()
    context = {"about": SafeString(site.about_html), "calendar": site.calendar.describe()}
    return render(request, "games/zine/about.html", context)


def _issue_of(written: str, issues: list[PublicIssue]) -> PublicIssue:
    """Any day that an issue covers leads to it."""
    try:
        day = date.fromisoformat(written)
    except ValueError:
        raise Http404 from None
    if not issues[0].day <= day <= max(issues[-1].day, issues[-1].last_day, timezone.now().date()):
        raise Http404
    return next(issue for issue in reversed(issues) if issue.day <= day)
