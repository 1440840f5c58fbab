"""The rules of each game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine.registry import GAMES
from games.views.public.reading import from_board


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/public/rules_index.html", {"kinds": [rules.info for rules in GAMES.values()]}
    )


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    info = GAMES[slug].info
    return render(
        request, "games/public/rules.html", from_board(info, "rules_context", info) | {"info": info}
    )
