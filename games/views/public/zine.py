"""The weekly zine. An issue runs from Monday to Sunday in UTC, so that it is the same for every reader."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games import published
from games.models import Game, Turn
from games.published import Letter, PublicGame, Report
from games.views.public import digest

WEEK = timedelta(days=7)
GAMES_TO_A_PART = 20
WAITING_LISTS = 20
ISSUES_TO_A_PAGE = 52


@dataclass(frozen=True)
class Issue:
    number: int
    monday: date

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)

    @property
    def start(self) -> datetime:
        return datetime.combine(self.monday, time(), UTC)

    @property
    def end(self) -> datetime:
        return self.start + WEEK


@dataclass(frozen=True)
class Section:
    """One game's week."""

    game: PublicGame
    reports: list[Report]

    @property
    def turns(self) -> list[Report]:
        return [report for report in self.reports if report.number]

    @property
    def letters(self) -> list[Letter]:
        return [letter for report in self.reports for letter in report.press]

    @property
    def is_last(self) -> bool:
        """Whether nothing has been played since."""
        return self.reports[-1].number == self.game.turns_played


@require_safe
def issue(request: HttpRequest, day: str | None = None) -> HttpResponse:
    issues = _issues()
    this = issues[-1] if day is None else _issue_of(day, issues)
    if day not in (None, this.monday.isoformat()):
        return redirect("games:zine", this.monday.isoformat())
    turns = Turn.objects.published().filter(published_at__gte=this.start, published_at__lt=this.end)
    game_ids = (
        turns.filter(game__is_practice=False).order_by("game").values_list("game", flat=True).distinct()
    )
    page = Paginator(game_ids, GAMES_TO_A_PART).get_page(request.GET.get("page"))
    found = digest.by_game(turns.filter(game__in=list(page)).order_by("number"))
    waiting = published.listed().filter(status=Game.Status.OPEN, created_at__lt=this.end).order_by("-id")
    context = {
        "issue": this,
        "earlier": issues[this.number - 2] if this.number > 1 else None,
        "later": issues[this.number] if this.number < len(issues) else None,
        "page": page,
        "sections": [Section(game, reports) for game, reports in found],
        "kinds": {game.kind: game.info for game, _ in found}.values(),
        "waiting": published.games(waiting[:WAITING_LISTS]),
    }
    return render(request, "games/public/zine.html", context)


@require_safe
def back_issues(request: HttpRequest) -> HttpResponse:
    page = Paginator(_issues()[::-1], ISSUES_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/public/back_issues.html", {"page": page})


def _issues() -> list[Issue]:
    """From the week of the site's first game to this one."""
    now = timezone.now()
    founded = published.listed().order_by("id").values_list("created_at", flat=True).first() or now
    first = _monday(min(founded, now).date())
    return [Issue(week + 1, first + week * WEEK) for week in range((now.date() - first) // WEEK + 1)]


def _issue_of(written: str, issues: list[Issue]) -> Issue:
    try:
        week = (date.fromisoformat(written) - issues[0].monday) // WEEK
    except ValueError:
        raise Http404 from None
    if not 0 <= week < len(issues):
        raise Http404
    return issues[week]


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
