"""The page on which a player starts a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from games.clubs.actions import announce_game
from games.core.errors import Refused
from games.core.responses import key_of, private, status_of
from games.core.shortcuts import readable_club
from games.hosting.forms import StartForm
from games.models import SiteSettings
from nomicweb.ops import limits
from nomicweb.players.guests import has_account
from nomicweb.players.views import account_of

KEPT_LIMIT = 100


@require_http_methods(["GET", "HEAD", "POST"])
@private
def start(request: HttpRequest, club_id: int | None = None) -> HttpResponse:
    club = None if club_id is None else readable_club(request, club_id)
    posted, status = request.method == "POST", 200
    initial = {"name": request.user.get_username() if has_account(request) else ""} | request.GET.dict()
    form = StartForm(request.POST if posted else None, initial, club)
    if form.is_valid() and not form.rules.is_editing:
        if not has_account(request):
            return _sign_up_first(request, form)
        try:
            limits.NEW_GAMES.spend(request)
            game = form.open_game(account_of(request), key_of(request.POST))
        except (Refused, limits.TooOften) as refusal:
            form.add_error(None, str(refusal))
            status = status_of(refusal)
        else:
            if club:
                announce_game(game, account_of(request))
            return redirect("games:orders", game.pk)
    context = {
        "form": form,
        "club_name": club and club.name,
        "is_allowed": SiteSettings.load().players_start_games,
    }
    return render(request, "games/hosting/start.html", context, status=status)


def _sign_up_first(request: HttpRequest, form: StartForm) -> HttpResponse:
    """They come back to the form as they filled it in."""
    kept = {name: request.POST.get(name, "")[:KEPT_LIMIT] for name in form.changed_data}
    back = urlencode(kept | ({"house-rules": form.rules.written} if form.house else {}))
    return redirect(f"{reverse('account_signup')}?{urlencode({'next': f'{request.path}?{back}'})}")
