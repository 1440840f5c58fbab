"""Booking and cancelling absences, for all of a player's games at once."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.absences import actions
from games.absences.forms import AbsenceForm
from games.core.errors import Refused
from games.models import Absence
from games.schedule import DAY
from nomicweb.players.views import account_of


@never_cache
@login_required
def book(request: HttpRequest) -> HttpResponse:
    user, now = account_of(request), timezone.now()
    form = AbsenceForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid() and form.book():
        messages.success(request, "Your absence is booked.")
        return redirect("games:absences")
    booked = Absence.objects.filter(occupant__user=user, game__in=form.allowances, ends_at__gt=now)
    context = {
        "form": form,
        "earliest": timezone.localdate(now + actions.NOTICE) + DAY,
        "booked": list(
            booked.filter(occupant__left_at=None).values(
                "id", "days", "starts_at", "ends_at", title=F("game__title")
            )
        ),
        "now": now,
    }
    return render(request, "games/absences/absences.html", context)


@login_required
@require_POST
def cancel(request: HttpRequest, absence_id: int) -> HttpResponse:
    user = account_of(request)
    absence = Absence.objects.filter(pk=absence_id).select_related("occupant").first()
    if absence and absence.occupant.user_id != user.pk:
        raise Http404
    try:
        if absence:  # Otherwise the first of two clicks has cancelled it.
            actions.cancel_absence(absence.game_id, user, absence.pk)
        messages.success(request, "That absence is cancelled, and its days are yours again.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("games:absences")
