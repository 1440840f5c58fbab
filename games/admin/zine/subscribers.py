"""The list of subscribers, and asking the people on an editor's own list."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.core.errors import Refused
from games.core.responses import required_number
from games.models import Subscriber
from games.subscribers import actions
from games.subscribers.forms import ListForm
from nomicweb.notices import bounces
from nomicweb.players.views import account_of

PAGE = 100


def subscribers(request: HttpRequest) -> HttpResponse:
    is_list = request.method == "POST" and "remove" not in request.POST
    form = ListForm(request.POST, request.FILES) if is_list else ListForm()
    try:
        if "remove" in request.POST:
            actions.remove(account_of(request), required_number(request.POST, "remove"))
            messages.success(request, "They will be sent nothing more.")
            return redirect(request.get_full_path())
        if form.is_valid():
            return _ask(request, form)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return render(request, "admin/zine/subscribers.html", {"form": form, **_listing(request)})


def _ask(request: HttpRequest, form: ListForm) -> HttpResponse:
    """A letter cannot be called back, so the editor first sees how the list was read."""
    found = form.found
    if "ask" in request.POST:
        count = actions.ask_list(account_of(request), found.addresses)
        said = "One person is" if count == 1 else f"{count} people are"
        messages.success(request, f"{said} being asked." if count else "They have all been asked already.")
        return redirect("editor:subscribers")
    new = actions.new_among(found.addresses)
    context = {"new": new, "known": len(found.addresses) - len(new), "passed_over": found.passed_over}
    return render(request, "admin/zine/ask.html", context)


def _listing(request: HttpRequest) -> dict[str, Any]:
    sought = "".join(filter(str.isprintable, request.GET.get("q", "")[:254])).strip().lower()
    rows = Subscriber.objects.filter(address__contains=sought).values("id", "address", "status")
    page = Paginator(rows, PAGE).get_page(request.GET.get("page"))
    counts = Subscriber.objects.order_by().values_list("status").annotate(Count("pk"))
    return {
        "page": page,
        "sought": sought,
        "counts": dict(counts),
        "paused": bounces.paused_among(row["address"] for row in page),
        "has_mail": settings.MAIL_ENABLED,
    }
