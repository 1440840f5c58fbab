"""The admin's page for moving a game in."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.core.errors import Refused
from games.core.gm.game_view import admin_url
from games.core.responses import key_of
from games.engine.chance import commitment
from games.engine.errors import Faults
from games.engine.record import encode
from games.engine.registry import GAMES
from games.imports import actions
from games.imports.forms import ImportForm
from nomicweb.players.views import account_of

MOST_SHOWN = 200


def import_game(request: HttpRequest) -> HttpResponse:
    """A game cannot be deleted, so only what has been previewed is imported."""
    gm, kind = account_of(request), request.GET.get("kind")
    if kind is None:
        kinds = [rules.info for rules in GAMES.values()]
        return render(request, "admin/desk/kinds.html", {"kinds": kinds, "importing": True})
    if kind not in GAMES:
        raise Http404("There is no such game.")
    form = ImportForm(kind, gm, request.POST if request.method == "POST" else None, request.FILES)
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid():
            draft, past, notes = form.read()
            fingerprint = commitment(encode(past.record).decode().replace("\\r\\n", "\\n"))
            if request.POST.get("import") == fingerprint:
                game = actions.import_game(gm, draft, past, key=key_of(request.POST))
                messages.success(
                    request, f"{game.title} has moved in. Send out the links, and then resume it."
                )
                return redirect(admin_url(game.pk))
            context["preview"] = {
                "title": draft.title,
                "info": draft.info,
                "turns": len(past.record.turns),
                "press": len(past.press),
                "standings": past.standings,
                "notes": [*notes, *past.fines][:MOST_SHOWN],
                "fingerprint": fingerprint,
                "has_changed": "import" in request.POST,
            }
    except Faults as faults:
        context["faults"] = faults.faults[:MOST_SHOWN]
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return render(request, "admin/desk/import.html", context)
