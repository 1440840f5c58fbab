"""A player's public profile. A hidden seat is in none of its lists or figures."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from msgspec import Struct

from games.core import published
from games.engine.registry import info_for
from games.models import Game, Result
from games.results.queries import ratings_of
from nomicweb.players.models import User

PAGE = 50


class Spell(Struct, frozen=True):
    game_id: int
    title: str
    rules: str
    pseudonym: str
    result: str
    turns: int
    nmrs: int


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = get_object_or_404(User, username=username, is_active=True, is_guest=False)
    spells = _spells(player)
    turns = sum(spell.turns for spell in spells)
    on_time = turns - sum(spell.nmrs for spell in spells)
    context = {
        "name": player.username,
        "is_gm": player.is_gm,
        "joined": player.date_joined,
        "page": Paginator(spells, PAGE).get_page(request.GET.get("page")),
        "games": len({spell.game_id for spell in spells}),
        "wins": sum(spell.result == "Won" for spell in spells),
        "ratings": ratings_of(player),
        "turns": turns,
        "on_time": on_time,
        # Rounded down, so that 100% means never a miss.
        "share": 100 * on_time // turns if turns else None,
    }
    return render(request, "games/profiles/profile.html", context)


def _spells(player: User) -> list[Spell]:
    shown = published.seats_on_show(player).exclude(game__status=Game.Status.OPEN).order_by("-id")
    rows = shown.values_list(
        "game", "game__title", "game__kind", "seat__name", "result__outcome", "left_at", "turns", "nmrs"
    )
    return [
        Spell(pk, title, info_for(kind).title, name, _result(outcome, bool(left)), turns, nmrs)
        for pk, title, kind, name, outcome, left, turns, nmrs in rows
    ]


def _result(outcome: str | None, left: bool) -> str:
    if left and outcome in (None, Result.Outcome.ABANDONED):
        return "Left"
    return Result.Outcome(outcome).label if outcome else "Playing"
