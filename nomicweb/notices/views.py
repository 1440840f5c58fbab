from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.core.signing import BadSignature
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from nomicweb.notices.mail import read_unsubscribe_key
from nomicweb.notices.models import Notice, with_texts
from nomicweb.players.models import User

PAGE = 25
SHOWN = ("subject", "text", "path", "created_at", "read_at")


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    """A player's notices, newest first. Each is marked as new until its page has been shown."""
    page: Page[Any] = Paginator(_inbox(cast(User, request.user)), PAGE).get_page(request.GET.get("page"))
    notices = with_texts(page.object_list)
    if unread := [notice.pk for notice in notices if notice.read_at is None]:
        Notice.objects.filter(pk__in=unread).update(read_at=timezone.now())
    page.object_list = [{name: getattr(notice, name) for name in SHOWN} for notice in notices]
    return render(request, "notices/inbox.html", {"page": page})


def count_unread(user: User) -> int:
    """On the inbox's first page, so that one visit clears it. Receipts are no news."""
    newest = _inbox(user).values_list("kind", "read_at")[:PAGE]
    return sum(read_at is None and kind not in Notice.RECEIPTS for kind, read_at in newest)


def _inbox(user: User) -> QuerySet[Notice]:
    return user.notices.exclude(kind=Notice.Kind.ACCOUNT).order_by("-id")


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """One-click unsubscribe (RFC 8058). Mail scanners follow links, so only a POST changes anything."""
    try:
        user_id, kind = read_unsubscribe_key(key)
    except BadSignature:
        raise Http404("That link is incomplete.") from None
    if request.method == "POST":
        _mute(user_id, kind)
    muted = kind in get_object_or_404(User, pk=user_id).muted_kinds
    return render(request, "notices/unsubscribe.html", {"kind": kind.label, "muted": muted})


@transaction.atomic
def _mute(user_id: int, kind: Notice.Kind) -> None:
    user = get_object_or_404(User.objects.select_for_update(no_key=True), pk=user_id)
    user.muted_kinds = sorted({*user.muted_kinds, kind.value})
    user.save(update_fields=["muted_kinds"])
