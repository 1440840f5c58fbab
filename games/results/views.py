"""The site's tables of ratings, one player's history at one game, and a club's table."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.core import permissions
from games.core.responses import number_in, private
from games.core.shortcuts import readable_club
from games.engine.info import Info
from games.engine.registry import GAMES
from games.results import queries, seasons
from games.tournaments import queries as tournaments
from nomicweb.players.models import User

BEST_FEW = 5
PAGE = 50


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    tables = [(rules.info, queries.best_at(slug, 0, BEST_FEW)) for slug, rules in GAMES.automatic.items()]
    return render(request, "games/results/overview.html", {"tables": [each for each in tables if each[1]]})


@require_safe
def table(request: HttpRequest, kind: str) -> HttpResponse:
    info, start = _info(kind), number_in(request.GET, "after") or 0
    rows = queries.best_at(kind, start, PAGE + 1)
    context = {"info": info, "rows": rows[:PAGE], "start": start, "next": len(rows) > PAGE and start + PAGE}
    return render(request, "games/results/table.html", context)


@require_safe
def history(request: HttpRequest, kind: str, username: str) -> HttpResponse:
    player = get_object_or_404(User, username=username, is_active=True, is_guest=False)
    info, changes = _info(kind), queries.history(player, kind)
    context = {
        "info": info,
        "name": player.username,
        "latest": changes[0] if changes else None,
        "page": Paginator(changes, PAGE).get_page(request.GET.get("page")),
        "records": queries.head_to_head(player, kind)[:PAGE],
    }
    return render(request, "games/results/history.html", context)


@require_safe
@private
def club_table(request: HttpRequest, club_id: int) -> HttpResponse:
    club = readable_club(request, club_id)
    every = seasons.between(club.created_at, timezone.now())
    season = next((each for each in every if each.slug == request.GET.get("season")), every[0])
    context = {
        "club": {"id": club.pk, "name": club.name},
        "season": season,
        "seasons": every,
        "records": queries.club_table(club, season),
        "tournaments": tournaments.latest(club.tournaments.all())
        if permissions.may_read_club(request.user, club)
        else [],
        "is_speaker": permissions.is_speaker(request.user, club),
    }
    return render(request, "games/results/club_table.html", context)


def _info(kind: str) -> Info:
    if kind not in GAMES.automatic:
        raise Http404
    return GAMES[kind].info
