"""A game's page of chat channels. It never shows a saved address or token."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.chat import actions
from games.chat.forms import ChatHookForm
from games.core import published
from games.core.errors import Refused
from games.core.permissions import may_add_chat
from games.core.responses import private, required_number
from games.core.shortcuts import real_game
from nomicweb.notices.models import ChatHook
from nomicweb.ops import limits
from nomicweb.players.guests import account_required
from nomicweb.players.views import account_of

BUTTONS = {"test": actions.test_hook, "remove": actions.remove_hook}


@require_http_methods(["GET", "HEAD", "POST"])
@private
@account_required
def page(request: HttpRequest, game_id: int) -> HttpResponse:
    row, user = real_game(request, game_id), account_of(request)
    if not may_add_chat(user, row):
        raise PermissionDenied
    pressed = next((name for name in BUTTONS if name in request.POST), None)
    form = ChatHookForm(request.POST if request.method == "POST" and not pressed else None)
    try:
        if pressed or form.is_valid():
            limits.CHAT_CHANGES.spend(request)
            if pressed:
                BUTTONS[pressed](row.pk, user, required_number(request.POST, pressed))
            else:
                actions.add_hook(row.pk, user, form.save(commit=False))
            return redirect(request.path)
    except (Refused, limits.TooOften) as refusal:
        messages.error(request, str(refusal))
    hooks = [
        {"id": hook.pk, "service": hook.get_service_display(), "is_on": hook.is_on, "outcome": hook.outcome}
        for hook in ChatHook.objects.filter(topic=row.topic)
    ]
    context = {"game": published.game(row), "form": form, "hooks": hooks}
    return render(
        request, "games/chat/chat.html", context | {"is_testing": any(not hook["outcome"] for hook in hooks)}
    )
