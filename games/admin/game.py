"""A game's page in the admin, and the one view behind all of its commands."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.admin.commands import COMMANDS, GROUPS
from games.core import published
from games.core.errors import Forbidden, Refused, Stale
from games.core.gm.command import GMCommand
from games.core.gm.desk_game import desk_game
from games.core.gm.game_view import GMGameView, admin_url
from games.core.gm.times import roughly
from games.core.permissions import NEEDS_CO_GM
from games.lobby.forms import how_long
from games.models import Turn
from games.schedule import spell_out
from games.seats.links import claim_links

LOG_LINES = 8


def game_page(request: HttpRequest, object_id: int) -> HttpResponse:
    gm_view = GMGameView.find(request, object_id)
    game = gm_view.game
    possible = [command for command in COMMANDS.values() if command.applies(gm_view)]
    offered = {command.slug: command for command in possible if not command.is_barred(gm_view)}
    groups = {
        heading: [
            {"slug": command.slug, "title": command.title} for command in commands if command.slug in offered
        ]
        for heading, commands in GROUPS.items()
    }
    absences = game.absences.filter(ends_at__gt=timezone.now())
    context = {
        "game": desk_game(gm_view),
        "public": published.game(game),
        "status": game.get_status_display(),
        "time_zone": game.time_zone,
        "identities": game.get_identities_display(),
        "conversations": gm_view.conversations,
        "groups": {heading: commands for heading, commands in groups.items() if commands},
        "may": {slug.replace("-", "_") for slug in offered},
        "barred": [command.title for command in possible if command.slug not in offered],
        "newcomers": [(each.pk, each.name, gm_view.yet_to_consent(each)) for each in gm_view.applications],
        "absences": list(absences.values_list("occupant__seat__name", "starts_at", "ends_at")),
        "standbys": game.standbys.count(),
        "log": published.log(game, LOG_LINES),
        "claims": [] if gm_view.own_seat or game.finished_at else claim_links(game),
        "link": game.link_to_join,
        "how_long": how_long(game) if gm_view.waiting else [],
        "time_left": roughly(game.time_left) if game.time_left else "",
        "options": [
            (option.label, dict(option.choices).get(value, value))
            for option in game.info.options
            if not option.is_text and (value := game.options.get(option.key)) is not None
        ],
    }
    return render(request, "admin/desk/game.html", context)


def command_page(request: HttpRequest, object_id: int, slug: str) -> HttpResponse:
    gm_view = GMGameView.find(request, object_id)
    if slug not in COMMANDS:
        raise Http404("There is no such command.")
    command, posted = COMMANDS[slug], request.method == "POST"
    context: dict[str, Any] = {"game": desk_game(gm_view), "title": command.title}
    try:
        if command.is_barred(gm_view):
            raise Forbidden(NEEDS_CO_GM)
        form = command(gm_view, request.POST if posted else None, request.GET.dict())
    except Forbidden as refusal:
        return render(request, "admin/desk/barred.html", context | {"why": str(refusal)}, status=403)
    # A post goes on regardless: its use case says exactly what is wrong, and what was typed is kept.
    if not posted and not command.applies(gm_view):
        messages.warning(request, f"“{command.title}” does not apply to the game as it now stands.")
        return redirect(admin_url(object_id))
    try:
        done = form.perform() if form.is_valid() else None
    except Refused as refusal:
        form.add_error(None, str(refusal))
        done, context["stale"] = None, isinstance(refusal, Stale)
    if done is None:
        return render(request, command.page, context | {"form": form})
    done = " ".join([done, *_consequences(gm_view, command)])
    from_desk = command.ends_at_desk or "desk" in request.GET
    messages.success(request, f"{gm_view.game.title}: {done}" if from_desk else done)
    return redirect("admin:index" if from_desk else admin_url(object_id))


def _consequences(before: GMGameView, command: type[GMCommand]) -> list[str]:
    """What any command has done to the open turn besides, since a GM plans by its deadline."""
    was, turn = before.game.turn, Turn.objects.filter(game=before.game, status=Turn.Status.OPEN).first()
    said = []
    if was and not command.plays_the_turn and Turn.objects.published().filter(pk=was.pk).exists():
        said.append(f"Every order was in, so turn {was.number} has been played.")
    if turn and turn.deadline and turn.deadline != before.deadline:
        said.append(f"The deadline for turn {turn.number} is now {spell_out(turn.deadline, before.gm.zone)}.")
    return said
