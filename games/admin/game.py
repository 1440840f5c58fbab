"""A game's page in the admin, and the one view behind all of its acts."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games import published
from games.actions.refusals import Forbidden, Refused, Stale
from games.admin.acts import ACTS, GROUPS
from games.admin.acts.base import Act
from games.admin.opening import how_long
from games.admin.sheet import Sheet, page_of
from games.admin.times import roughly
from games.models import Game, Turn
from games.schedule import spell_out

LOG_LINES = 8
SEATED = "You have a seat in this game and this could favour you, so it needs a co-GM who has none."


def game_page(request: HttpRequest, object_id: int) -> HttpResponse:
    sheet = Sheet.find(request, object_id)
    game = sheet.game
    possible = [act for act in ACTS.values() if act.applies(sheet)]
    offered = {act.slug: act for act in possible if not act.is_barred(sheet)}
    groups = {
        heading: [{"slug": act.slug, "title": act.title} for act in acts if act.slug in offered]
        for heading, acts in GROUPS.items()
    }
    context = {
        "sheet": sheet,
        "game": game,
        "public": published.game(game),
        "groups": {heading: acts for heading, acts in groups.items() if acts},
        "may": {slug.replace("-", "_") for slug in offered},
        "barred": [act.title for act in possible if act.slug not in offered],
        "newcomers": [(each, sheet.yet_to_consent(each)) for each in sheet.applications],
        "absences": game.absences.filter(ends_at__gt=timezone.now()).select_related("occupant__seat"),
        "standbys": game.standbys.count(),
        "log": published.log(game, LOG_LINES),
        "link": _link_to_join(game),
        "how_long": how_long(game) if sheet.waiting else [],
        "time_left": roughly(game.time_left) if game.time_left else "",
        "options": [
            (option.label, dict(option.choices).get(value, value))
            for option in game.info.options
            if (value := game.options.get(option.key)) is not None
        ],
    }
    return render(request, "admin/desk/game.html", context)


def act_page(request: HttpRequest, object_id: int, slug: str) -> HttpResponse:
    sheet = Sheet.find(request, object_id)
    if slug not in ACTS:
        raise Http404("There is no such act.")
    act, posted = ACTS[slug], request.method == "POST"
    context: dict[str, Any] = {"sheet": sheet, "game": sheet.game, "title": act.title}
    try:
        if act.is_barred(sheet):
            raise Forbidden(SEATED)
        form = act(sheet, request.POST if posted else None, request.GET.dict())
    except Forbidden as refusal:
        return render(request, "admin/desk/barred.html", context | {"why": str(refusal)}, status=403)
    # A post goes on regardless: its use case says exactly what is wrong, and what was typed is kept.
    if not posted and not act.applies(sheet):
        messages.warning(request, f"“{act.title}” does not apply to the game as it now stands.")
        return redirect(page_of(object_id))
    try:
        done = form.perform() if form.is_valid() else None
    except Refused as refusal:
        form.add_error(None, str(refusal))
        done, context["stale"] = None, isinstance(refusal, Stale)
    if done is None:
        return render(request, "admin/desk/act.html", context | {"form": form})
    done = " ".join([done, *_consequences(sheet, act)])
    from_desk = act.ends_at_desk or "desk" in request.GET
    messages.success(request, f"{sheet.game.title}: {done}" if from_desk else done)
    return redirect("admin:index" if from_desk else page_of(object_id))


def _consequences(before: Sheet, act: type[Act]) -> list[str]:
    """What any act has done to the open turn besides, since a GM plans by its deadline."""
    was, turn = before.game.turn, Turn.objects.filter(game=before.game, status=Turn.Status.OPEN).first()
    said = []
    if was and not act.plays_the_turn and Turn.objects.published().filter(pk=was.pk).exists():
        said.append(f"Every order was in, so turn {was.number} has been played.")
    if turn and turn.deadline and turn.deadline != before.deadline:
        said.append(f"The deadline for turn {turn.number} is now {spell_out(turn.deadline, before.gm.zone)}.")
    return said


def _link_to_join(game: Game) -> str:
    query = f"?invitation={game.invitation}" if game.invitation else ""
    return f"{settings.SITE_URL}{game.get_absolute_url()}{query}"
