"""The owner's pages on the desk: the site's settings, and messages that players have reported."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.core import permissions
from games.core.errors import Refused
from games.core.responses import required_number
from games.models import SiteSettings
from games.moderation import actions as moderation
from games.zine import actions as zine
from games.zine.forms import SiteSettingsForm
from games.zine.queries import issues
from nomicweb.players.views import account_of

MOST_SHOWN = 50
DONE = {
    "dismiss": "The message stays.",
    "hide": "The message is hidden.",
    "bar": "It is hidden, and its author barred.",
}


def site_settings(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    posted, initial = request.POST if request.method == "POST" else None, {"next_number": issues()[-1].number}
    form = SiteSettingsForm(posted, instance=SiteSettings.load(), initial=initial)
    if form.is_valid():
        try:
            zine.save_settings(account_of(request), form.values, form.new_number)
        except Refused as refusal:
            form.add_error("next_number", str(refusal))
        else:
            messages.success(request, "The site’s settings are saved.")
            return redirect("admin:index")
    return render(request, "admin/desk/site_settings.html", {"form": form})


def complaints(request: HttpRequest) -> HttpResponse:
    """Authors go by their pseudonyms, since the owner may be playing against them."""
    require_owner(request)
    if (what := request.POST.get("do")) in DONE:
        try:
            message_id = required_number(request.POST, "message")
            moderation.settle(account_of(request), message_id, hide=what != "dismiss", bar=what == "bar")
            messages.success(request, DONE[what])
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    waiting = permissions.messages_for_owner(account_of(request)).filter(complaint__settled_at=None)
    rows = waiting.values_list("pk", "game__title", "occupant__seat__name", "created_at", "text")
    return render(request, "admin/desk/complaints.html", {"complaints": list(rows[:MOST_SHOWN])})


def require_owner(request: HttpRequest) -> None:
    if not permissions.is_owner(request.user):
        raise PermissionDenied
