"""Starting and discarding a practice game or a sandbox."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.core import published
from games.core.errors import Refused
from games.core.responses import private, status_of
from games.core.shortcuts import admit_guest, guest_of, readable_game
from games.engine.registry import GAMES
from games.practice import actions
from games.practice.queries import list_practice_games
from nomicweb.ops import limits

TERMS = {"days": actions.LIFETIME.days, "most_games": actions.MOST_GAMES}


@require_http_methods(["GET", "HEAD", "POST"])
@private
def page(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            limits.PRACTICE.spend(request)
            game = actions.start_practice(admit_guest(request), request.POST.get("game", ""))
            return redirect("games:orders", game.pk)
        except (Refused, limits.TooOften) as error:
            refusal = error
    guest, chosen = guest_of(request), GAMES.automatic.get(request.GET.get("game", ""))
    context = {
        "kinds": [rules.info for rules in GAMES.automatic.values() if rules is not chosen],
        "chosen": chosen.info if chosen else None,
        "practice_games": list_practice_games(guest),
        "refusal": refusal,
    }
    status = status_of(refusal) if refusal else 200
    return render(request, "games/practice/practice.html", TERMS | context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@private
def sandbox(request: HttpRequest, game_id: int, number: int, revision: int | None = None) -> HttpResponse:
    """A GET only asks, so that a crawler opens nothing and a cached report needs no CSRF token."""
    row = readable_game(request, game_id)
    turns = row.turns.readable().filter(number=number).order_by("-revision")
    found = [each for each in published.reports(row, turns, press=()) if revision in (None, each.revision)]
    if not found:
        raise Http404
    context = {"game": published.game(row), "report": found[0], **TERMS}
    try:
        actions.check_sandbox(row, found[0])
        if request.method != "POST":
            return render(request, "games/practice/sandbox.html", context)
        limits.PRACTICE.spend(request)
        copy = actions.open_sandbox(admit_guest(request), published.game(row), found[0])
    except (Refused, limits.TooOften) as refusal:
        status = status_of(refusal) if request.method == "POST" else 200
        return render(request, "games/practice/sandbox.html", context | {"refusal": refusal}, status=status)
    return redirect("games:orders", copy.pk)


@require_POST
def discard(request: HttpRequest, game_id: int) -> HttpResponse:
    if guest := guest_of(request):
        actions.discard(game_id, guest)
    return redirect("games:practice")
