"""The weekly zine."""

from datetime import date

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.core import published
from games.core.page_cache import cached_page, editions
from games.models import Game
from games.schedule import WEEK
from games.zine import queries
from games.zine.queries import Issue

WAITING_LISTS = 20
ISSUES_TO_A_PAGE = 52


@require_safe
def issue(request: HttpRequest, day: str | None = None) -> HttpResponse:
    issues = queries.issues()
    this = issues[-1] if day is None else _issue_of(day, issues)
    if day not in (None, this.monday.isoformat()):
        return redirect("games:zine", this.monday.isoformat())
    page = Paginator(queries.parts_of(this), 1).get_page(request.GET.get("page"))
    (part,) = page
    waiting = published.listed().newest(Game.Status.OPEN).filter(created_at__lt=this.end)[:WAITING_LISTS]

    def make() -> HttpResponse:
        sections = queries.sections_of(this, part)
        context = {
            "issue": this,
            "earlier": issues[this.number - 2] if this.number > 1 else None,
            "later": issues[this.number] if this.number < len(issues) else None,
            "page": page,
            "sections": sections,
            "kinds": {section.game.kind: section.game.info for section in sections}.values(),
            "waiting": published.games(waiting),
        }
        return render(request, "games/zine/zine.html", context)

    shown = editions(Game.objects.filter(pk__in=part).order_by("pk")) + editions(waiting)
    return cached_page(request, (this, len(issues), page, part, shown), make)


@require_safe
def back_issues(request: HttpRequest) -> HttpResponse:
    page = Paginator(queries.issues()[::-1], ISSUES_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/zine/back_issues.html", {"page": page})


def _issue_of(written: str, issues: list[Issue]) -> Issue:
    try:
        week = (date.fromisoformat(written) - issues[0].monday) // WEEK
    except ValueError:
        raise Http404 from None
    if not 0 <= week < len(issues):
        raise Http404
    return issues[week]
