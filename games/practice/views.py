"""Starting and discarding a practice game or a sandbox."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.core import published
from games.core.errors import Refused
from games.core.responses import private, status_of
from games.core.shortcuts import admit_guest, guest_of, readable_game
from games.engine.registry import GAMES
from games.models import Game
from games.practice import actions
from games.practice.forms import PracticeForm
from games.practice.queries import list_practice_games
from nomicweb.ops import limits

TERMS = {"days": actions.LIFETIME.days, "most_games": actions.MOST_GAMES}


@require_http_methods(["GET", "HEAD", "POST"])
@private
def page(request: HttpRequest) -> HttpResponse:
    posted, refusal = request.method == "POST", None
    chosen = GAMES.automatic.get((request.POST if posted else request.GET).get("game", ""))
    form = PracticeForm(chosen.info, request.POST if posted else None) if chosen else None
    try:
        if posted and (game := _start(request, form)):
            return redirect("games:orders", game.pk)
    except (Refused, limits.TooOften) as error:
        refusal = error
    context = {
        "kinds": [rules.info for rules in GAMES.automatic.values() if rules is not chosen],
        "chosen": chosen.info if chosen else None,
        "form": form,
        "offers_choices": True,
        "practice_games": list_practice_games(guest_of(request)),
        "refusal": refusal,
    }
    status = status_of(refusal) if refusal else 400 if posted else 200
    return render(request, "games/practice/practice.html", TERMS | context, status=status)


def _start(request: HttpRequest, form: PracticeForm | None) -> Game | None:
    limits.PRACTICE.spend(request)
    if form is None:
        raise Refused("There is no such game. Choose one from the list.")
    if not form.is_valid():
        return None
    if "guided" in request.POST:
        return actions.start_tutorial(admit_guest(request), form.info.slug)
    in_teams = form.cleaned_data.get("in_teams", False)
    return actions.start_practice(admit_guest(request), form.draft(), in_teams=in_teams)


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
