"""The weekly zine. An issue runs from Monday to Sunday in UTC, so that it is the same for every reader."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.core.cache import cache
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.core import published
from games.core.published import PublicGame, PublishedPress, Report
from games.models import Game, Press, Turn
from games.models.press import PressQuerySet
from games.schedule import WEEK
from games.zine.queries import reports_by_game

GAMES_TO_A_PART = 20
LONG_ISSUE = 200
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

    def holds(self, field: str) -> Q:
        return Q(**{f"{field}__gte": self.start, f"{field}__lt": self.end})

    @property
    def turns(self) -> QuerySet[Turn]:
        return Turn.objects.published().filter(self.holds("published_at"))

    @property
    def statements(self) -> PressQuerySet:
        return Press.objects.filter(self.holds("published_at"), turn_number=None)


@dataclass(frozen=True)
class Section:
    """One game's week, which has no reports if the GM ended the game or only statements came."""

    game: PublicGame
    reports: list[Report]
    statements: list[PublishedPress]
    ended: bool

    @property
    def turns(self) -> list[Report]:
        return [report for report in self.reports if report.number]

    @property
    def letters(self) -> list[PublishedPress]:
        return [letter for report in self.reports for letter in report.press]

    @property
    def is_last(self) -> bool:
        """Whether nothing has been played since."""
        return not self.reports or self.reports[-1].number == self.game.turns_played


@require_safe
def issue(request: HttpRequest, day: str | None = None) -> HttpResponse:
    issues = _issues()
    this = issues[-1] if day is None else _issue_of(day, issues)
    if day not in (None, this.monday.isoformat()):
        return redirect("games:zine", this.monday.isoformat())
    page = Paginator(_contents(this), GAMES_TO_A_PART).get_page(request.GET.get("page"))
    sections = _sections(this, list(page))
    waiting = published.listed().newest(Game.Status.OPEN).filter(created_at__lt=this.end)
    context = {
        "issue": this,
        "earlier": issues[this.number - 2] if this.number > 1 else None,
        "later": issues[this.number] if this.number < len(issues) else None,
        "page": page,
        "sections": sections,
        "kinds": {section.game.kind: section.game.info for section in sections}.values(),
        "waiting": published.games(waiting[:WAITING_LISTS]),
    }
    return render(request, "games/zine/zine.html", context)


@require_safe
def back_issues(request: HttpRequest) -> HttpResponse:
    page = Paginator(_issues()[::-1], ISSUES_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/zine/back_issues.html", {"page": page})


def _contents(issue: Issue) -> list[int]:
    """Listing a long issue's games reads every report of its week, so the list is kept for a minute."""
    key = f"zine:{issue.monday}"
    game_ids: list[int] | None = cache.get(key)
    if game_ids is None:
        game_ids = _games_with_news(issue)
        if len(game_ids) > LONG_ISSUE:
            cache.set(key, game_ids, 60)
    return game_ids


def _games_with_news(issue: Issue) -> list[int]:
    listed = Game.objects.listed()
    played = listed.filter(pk__in=issue.turns.values("game"))
    over = listed.filter(status=Game.Status.FINISHED, finished_at__lt=issue.end).filter(
        issue.holds("finished_at") | Q(pk__in=issue.statements.values("game"))
    )
    return sorted({*played.values_list("pk", flat=True), *over.values_list("pk", flat=True)})


def _sections(issue: Issue, game_ids: list[int]) -> list[Section]:
    turns = issue.turns.filter(game__in=game_ids).order_by("number")
    found = {game.id: (game, reports) for game, reports in reports_by_game(turns)}
    unplayed = published.listed().filter(pk__in=set(game_ids) - set(found))
    found |= {game.id: (game, []) for game in published.games(unplayed)}
    statements = published.published_press(issue.statements.filter(game__in=game_ids))
    return [
        Section(
            game,
            reports,
            statements=[letter for letter in statements if letter.game_id == game_id],
            ended=game.finished_at is not None and game.finished_at < issue.end,
        )
        for game_id, (game, reports) in sorted(found.items())
    ]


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
