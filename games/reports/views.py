"""A game's page, each turn's report, the state document and the log, as pages and as plain text."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.boards import board_for
from games.core import published
from games.core.page_cache import by_edition
from games.core.published import PublicGame, Report
from games.core.responses import plain_text
from games.core.shortcuts import readable_game, remember_invitation, started_game
from games.engine.report import describe_ruling, plain, standings_table
from games.live.queries import follow
from games.models import Game
from games.reports.queries import is_latest, report_url, turning_points, what_came_next, what_is_due
from games.seats.panel import seat_panel

LOG_LINES = 6
LOG_PAGE = 100
RECENT_TURNS = 8


@require_safe
@cache_control(private=True, no_cache=True)
def detail(request: HttpRequest, game_id: int) -> HttpResponse:
    row = readable_game(request, game_id)
    live, game = follow(request, row), published.game(row)
    context = {"live": live, "game": game, "options": _options(game), "log": published.log(row, LOG_LINES)}
    context |= {"announcements": published.announcements(row), **seat_panel(request, row, game)}
    if game.status == Game.Status.OPEN:
        response = render(request, "games/lobby/waiting.html", context)
    else:
        response = render(request, "games/reports/game.html", _in_play(row, game) | context)
    remember_invitation(request, row, response)
    return response


@require_safe
@by_edition
def state(request: HttpRequest, game_id: int) -> HttpResponse:
    row = started_game(request, game_id)
    game = published.game(row)
    context = {"game": game, "reports": _recent_turns(row)}
    board = board_for(game.info).position_context(game, game.position, None)
    return render(request, "games/reports/state.html", board | context)


@require_safe
@by_edition
def state_text(request: HttpRequest, game_id: int) -> HttpResponse:
    row = started_game(request, game_id)
    game, rules = published.game(row), row.rules()
    turns = [
        plain(f"  {report.number}. {describe_ruling(ruling)}")
        for report in _recent_turns(row)
        for ruling in report.rulings
    ]
    return plain_text(
        f"{game.title} ({game.info.title})\nGame State Document after turn {game.turns_played}",
        game.outcome or what_is_due(game),
        standings_table(game.standings) if game.standings else "",
        rules.document(rules.restore(game.position)),
        "\n".join(["Recent turns:", *turns]) if turns else "",
        settings.SITE_URL + row.get_absolute_url(),
    )


@require_safe
def log(request: HttpRequest, game_id: int) -> HttpResponse:
    row = readable_game(request, game_id)
    page = Paginator(published.log(row), LOG_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/reports/log.html", {"game": published.game(row), "page": page})


@require_safe
@by_edition
def report_page(request: HttpRequest, game_id: int, number: int, revision: int | None = None) -> HttpResponse:
    row = readable_game(request, game_id)
    report, others = _revisions(row, number, revision)
    game = published.game(row)
    context = {
        "game": game,
        "report": report,
        "other_revisions": others,
        "is_latest": is_latest(report, row.turns_played),
        "previous": min(number - 1, row.turns_played) if number else None,
        "next": number + 1 if number < row.turns_played else None,
    }
    board = board_for(game.info).position_context(game, report.position, report)
    return render(request, "games/reports/report.html", board | context)


@require_safe
@by_edition
def report_text(request: HttpRequest, game_id: int, number: int, revision: int | None = None) -> HttpResponse:
    row = readable_game(request, game_id)
    report, _ = _revisions(row, number, revision)
    ahead = what_came_next(published.game(row), report)
    return plain_text(published.as_text(row, [report]), ahead, settings.SITE_URL + report_url(report))


def _in_play(row: Game, game: PublicGame) -> dict[str, Any]:
    board, (report,) = board_for(game.info), _recent(row, 1)
    superseded = row.turns.readable().filter(status="superseded").order_by("number", "revision")
    played = row.turns.published().exclude(number=0)
    return {
        **board.position_context(game, game.position, report),
        **board.game_context(game, _every_report(row)),
        "report": report,
        "turning_points": turning_points(row),
        "numbers": range(1, report.number + 1),
        "rounds": list(played.values_list("round").annotate(first=Min("number")).order_by("round")),
        "superseded": published.reports(row, superseded, press=()),
        "statements": published.statements(row),
        "channels": list(published.team_channels(row).items()),
    }


def _every_report(row: Game) -> Iterator[Report]:
    """Read only if a board asks."""
    yield from published.reports(row, row.turns.published().order_by("number"), press=())


def _options(game: PublicGame) -> list[tuple[str, Any]]:
    """Each option's label and value, as the GM's form worded them."""
    chosen = ((option, game.options.get(option.key, option.default)) for option in game.info.options)
    return [
        (option.label, dict(option.choices).get(value, value))
        for option, value in chosen
        if not option.is_text
    ]


def _recent(row: Game, most: int) -> list[Report]:
    """Newest first, and none published since the game's row was read, so that a page agrees with itself."""
    turns = row.turns.published().filter(number__lte=row.turns_played).order_by("-number")
    return published.reports(row, turns[:most])


def _recent_turns(row: Game) -> list[Report]:
    """Oldest first. One simultaneous turn is already a whole round."""
    reports = _recent(row, 1 if row.info.simultaneous else RECENT_TURNS)
    return [report for report in reversed(reports) if report.number]


def _revisions(row: Game, number: int, revision: int | None) -> tuple[Report, list[Report]]:
    """The revision asked for (by default the last), and the others."""
    reports = published.reports(row, row.turns.readable().filter(number=number).order_by("-revision"))
    for report in reports:
        if revision in (None, report.revision):
            return report, [other for other in reports if other is not report]
    raise Http404
