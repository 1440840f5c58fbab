"""One turn's report, as a page and as plain text."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import published
from games.models import Game
from games.published import PublicGame, Report
from games.templatetags.zine import clock
from games.views.public.reading import by_edition, from_board, plain_text, readable_game


@require_safe
@by_edition
def page(request: HttpRequest, game_id: int, number: int, revision: int | None = None) -> HttpResponse:
    row = readable_game(request, game_id)
    report, others = _revisions(row, number, revision)
    context = {
        "game": published.game(row),
        "report": report,
        "other_revisions": others,
        "is_latest": _is_latest(report, row.turns_played),
        "previous": min(number - 1, row.turns_played) if number else None,
        "next": number + 1 if number < row.turns_played else None,
    }
    board = from_board(row.info, "position_context", row, report.position, report)
    return render(request, "games/public/report.html", board | context)


@require_safe
@by_edition
def text(request: HttpRequest, game_id: int, number: int, revision: int | None = None) -> HttpResponse:
    row = readable_game(request, game_id)
    report, _ = _revisions(row, number, revision)
    ahead = what_came_next(published.game(row), report)
    return plain_text(published.as_text(row, [report]), ahead, settings.SITE_URL + address(report))


def what_came_next(game: PublicGame, report: Report) -> str:
    if _is_latest(report, game.turns_played):
        return what_is_due(game)
    if report.superseded:
        return f"This report was superseded. The GM’s reason: {report.correction}"
    return f"The next deadline was set for {clock(report.next_deadline)}." if report.next_deadline else ""


def address(report: Report) -> str:
    revision = [report.revision] if report.superseded else []
    return reverse("games:report", args=[report.game_id, report.number, *revision])


def what_is_due(game: PublicGame) -> str:
    if game.turn is None:
        return "The game is over."
    actors = [
        actor if actor == player else f"{actor} (by {player})" for actor, player in game.to_play.items()
    ]
    due = f"To play in turn {game.turn.number}: {', '.join(actors)}."
    if game.status == Game.Status.PAUSED:
        return f"{due}\nThe game is paused."
    return f"{due}\nDeadline: {clock(game.deadline)}." if game.deadline else due


def _is_latest(report: Report, turns_played: int) -> bool:
    return not report.superseded and report.number == turns_played


def _revisions(row: Game, number: int, revision: int | None) -> tuple[Report, list[Report]]:
    """The revision asked for (by default the last), and the others."""
    reports = published.reports(row, row.turns.readable().filter(number=number).order_by("-revision"))
    for report in reports:
        if revision in (None, report.revision):
            return report, [other for other in reports if other is not report]
    raise Http404
