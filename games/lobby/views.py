"""The front page and the lists of games.

Lists are paged by id and never counted, so they cost the same however many games are stored.
"""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core import published
from games.core.published import PublicGame
from games.core.responses import number_in
from games.engine.registry import GAMES
from games.models import Game, SiteSettings

PAGE = 25
SHELVES = {
    "waiting": ("Waiting lists", [Game.Status.OPEN]),
    "running": ("In play", [Game.Status.RUNNING, Game.Status.PAUSED]),
    "finished": ("Finished", [Game.Status.FINISHED]),
}


@dataclass(frozen=True)
class Shelf:
    name: str
    games: list[PublicGame]
    has_more: bool

    @property
    def heading(self) -> str:
        return SHELVES[self.name][0]


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    context = {
        "kinds": [rules.info for rules in GAMES.automatic.values()],
        "shelves": _shelves(["waiting", "running"], 3),
        "players_start_games": SiteSettings.load().players_start_games,
    }
    return render(request, "games/lobby/front.html", context)


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "games/lobby/list.html", {"shelves": _shelves(list(SHELVES), 8)})


@require_safe
def shelf(request: HttpRequest, name: str) -> HttpResponse:
    before = number_in(request.GET, "before")
    (only,) = _shelves([name], PAGE, before)
    return render(request, "games/lobby/shelf.html", {"shelf": only, "before": before})


def _shelves(names: list[str], size: int, before: int | None = None) -> list[Shelf]:
    found = {name: _newest(name, size + 1, before) for name in names}
    public = {game.id: game for game in published.games(row for name in names for row in found[name][:size])}
    return [
        Shelf(name, [public[row.pk] for row in rows[:size]], has_more=len(rows) > size)
        for name, rows in found.items()
    ]


def _newest(name: str, most: int, before: int | None) -> list[Game]:
    """A query for each status, since the index gives the order only within one."""
    games = published.listed() if before is None else published.listed().filter(pk__lt=before)
    rows = [row for status in SHELVES[name][1] for row in games.newest(status)[:most]]
    return sorted(rows, key=lambda row: -row.pk)[:most]
