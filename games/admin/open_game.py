"""The admin's page for opening a game."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.core.errors import Refused
from games.core.gm.game_view import admin_url
from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.lobby.forms import OpenForm, how_long
from nomicweb.players.models import User
from nomicweb.players.views import account_of


def _estimate(form: OpenForm, gm: User) -> list[str]:
    """From the form as it stands, which need not have a title yet."""
    values = {field.name: field.value() for field in form}
    trial = OpenForm(form.info.slug, gm, values | {"title": "Untitled"})
    if not trial.is_valid():
        return [f"{trial[name].label}: {errors[0]}" for name, errors in trial.errors.items()]
    try:
        draft = trial.draft()
        draft.options["house"] = form.rules.house_so_far()
        lobby.check_draft(draft)
    except Refused as refusal:
        return [str(refusal)]
    return how_long(draft)


def open_game(request: HttpRequest) -> HttpResponse:
    gm, kind = account_of(request), request.GET.get("kind")
    if kind is None:
        return render(request, "admin/desk/kinds.html", {"kinds": [rules.info for rules in GAMES.values()]})
    if kind not in GAMES:
        raise Http404("There is no such game.")
    form = OpenForm(kind, gm, request.POST if request.method == "POST" else None)
    if "estimate" in request.POST or form.rules.is_editing:
        form.fields["title"].required = False
    elif form.is_valid():
        try:
            game = lobby.open_game(gm, form.draft(), by_invitation=form.cleaned_data["by_invitation"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{game.title} is on the waiting list.")
            return redirect(admin_url(game.pk))
    return render(request, "admin/desk/open.html", {"form": form, "estimate": _estimate(form, gm)})
