"""The rules of each game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.boards import board_for
from games.core import published
from games.core.shortcuts import readable_game
from games.engine.registry import GAMES


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/rulebook/rules_index.html", {"kinds": [rules.info for rules in GAMES.values()]}
    )


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    info = GAMES[slug].info
    return render(request, "games/rulebook/rules.html", board_for(info).rules_context(info) | {"info": info})


@require_safe
def own_rules(request: HttpRequest, game_id: int) -> HttpResponse:
    """What the GM wrote for this one game."""
    game = published.game(readable_game(request, game_id))
    if not game.texts:
        return redirect(game.rules_url)
    context = board_for(game.info).rules_context(game.info) | {"game": game, "info": game.info}
    return render(request, "games/rulebook/own_rules.html", context)
