"""The rules of each game."""

import json

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.boards import board_for
from games.core import published
from games.core.responses import number_in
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
    """One game's own rules: what its GM wrote, and its house rules now or in the turn that is asked for."""
    game = published.game(readable_game(request, game_id))
    if not game.is_installed:
        raise Http404
    if not game.has_own_rules:
        return redirect(game.rules_url)
    turn = number_in(request.GET, "turn")
    house, amendable = game.house_in(turn), game.amendable()
    houses = [game.house_in(0), *(change.house for change in game.house_changes)]
    changes = [
        (change, amendable.changes(old, change.house))
        for old, change in zip(houses, game.house_changes, strict=False)
        if change.after is not None or game.turn
    ]
    context = {
        "game": game,
        "info": game.info,
        "turn": turn,
        "in_force": amendable.changes({}, house),
        "changes": changes[::-1],
        "written": json.dumps(house),
    }
    board = board_for(game.info).table_rules_context(game, house)
    return render(request, "games/rulebook/own_rules.html", board | context)
