"""The page of chat channels, of a game or a club. It never shows a saved address or token."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.chat import actions
from games.chat.forms import ChatHookForm
from games.core.errors import Refused
from games.core.permissions import is_speaker, may_add_chat
from games.core.responses import private, required_number
from games.core.shortcuts import readable_club, real_game
from games.models import Club, Game
from nomicweb.notices.models import ChatHook
from nomicweb.ops import limits
from nomicweb.players.guests import account_required
from nomicweb.players.models import User
from nomicweb.players.views import account_of

Action = Callable[[int, User, Any], None]


@require_http_methods(["GET", "HEAD", "POST"])
@private
@account_required
def page(request: HttpRequest, game_id: int) -> HttpResponse:
    game = real_game(request, game_id)
    if not may_add_chat(account_of(request), game):
        raise PermissionDenied
    return _page(request, game, actions.add_hook, test=actions.test_hook, remove=actions.remove_hook)


@require_http_methods(["GET", "HEAD", "POST"])
@private
@account_required
def club_page(request: HttpRequest, club_id: int) -> HttpResponse:
    club = readable_club(request, club_id)
    if not is_speaker(request.user, club):
        raise PermissionDenied
    buttons = {"test": actions.test_club_hook, "remove": actions.remove_club_hook}
    return _page(request, club, actions.add_club_hook, **buttons)


def _page(request: HttpRequest, row: Game | Club, add: Action, **buttons: Action) -> HttpResponse:
    pressed = next((name for name in buttons if name in request.POST), None)
    form = ChatHookForm(request.POST if request.method == "POST" and not pressed else None)
    try:
        if pressed or form.is_valid():
            limits.CHAT_CHANGES.spend(request)
            if pressed:
                buttons[pressed](row.pk, account_of(request), required_number(request.POST, pressed))
            else:
                add(row.pk, account_of(request), form.save(commit=False))
            return redirect(request.path)
    except (Refused, limits.TooOften) as refusal:
        messages.error(request, str(refusal))
    hooks = [
        {"id": hook.pk, "service": hook.get_service_display(), "is_on": hook.is_on, "outcome": hook.outcome}
        for hook in ChatHook.objects.filter(topic=row.topic)
    ]
    context = {
        "title": str(row),
        "back": row.get_absolute_url(),
        "is_club": isinstance(row, Club),
        "form": form,
        "hooks": hooks,
        "is_testing": any(not hook["outcome"] for hook in hooks),
    }
    return render(request, "games/chat/chat.html", context)
