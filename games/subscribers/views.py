from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.core.errors import Refused
from games.core.responses import private, status_of
from games.models import Subscriber
from games.subscribers import actions
from games.subscribers.forms import SubscribeForm
from nomicweb.notices import bounces
from nomicweb.ops import limits


@private
@require_http_methods(["GET", "HEAD", "POST"])
def subscribe(request: HttpRequest) -> HttpResponse:
    initial, status = {"address": getattr(request.user, "email", "")}, 200
    form = SubscribeForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        address = form.cleaned_data["address"]
        try:
            limits.SUBSCRIPTIONS.spend(request)
            actions.subscribe(address)
        except (Refused, limits.TooOften) as refusal:
            form.add_error(None, str(refusal))
            status = status_of(refusal)
        else:
            said = f"Look in the mail of {address} for a letter that asks you to say yes."
            messages.success(
                request, f"{said} If you are subscribed, or were asked lately, no other is sent."
            )
            return redirect("games:zine")
    context = {"form": form, "has_mail": settings.MAIL_ENABLED}
    return render(request, "games/subscribers/subscribe.html", context, status=status)


@csrf_exempt
@private
@require_http_methods(["GET", "HEAD", "POST"])
def subscription(request: HttpRequest, key: str, *, leaving: bool = False) -> HttpResponse:
    """The key is the secret. Mail scanners follow links, so only a POST changes anything (RFC 8058)."""
    row = get_object_or_404(Subscriber, key=key)
    if request.method == "POST":
        (actions.leave if leaving else actions.confirm)(row)
        row.refresh_from_db()
    context = {
        "key": key,
        "address": row.address,
        "status": row.status,
        "is_paused": bounces.is_paused(row.address),
        "leaving": leaving,
    }
    return render(request, "games/subscribers/subscription.html", context)
