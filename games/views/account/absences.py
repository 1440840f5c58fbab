"""Booking and cancelling absences, for all of a player's games at once."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import F, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.actions import absences
from games.actions.refusals import Refused
from games.engine.english import count
from games.models import Absence, Game, Occupant
from games.schedule import DAY
from nomicweb.players.models import User
from nomicweb.players.views import account_of


class AbsenceForm(forms.Form):
    first_day = forms.DateField(label="First day away", widget=forms.DateInput({"type": "date"}))
    last_day = forms.DateField(label="Last day away", widget=forms.DateInput({"type": "date"}))
    games = forms.TypedMultipleChoiceField(
        label="From these games",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one game."},
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        seats = Occupant.objects.current().filter(user=user, game__is_practice=False)
        rows = seats.exclude(game__status=Game.Status.FINISHED).order_by("game_id")
        days_left = F("game__absence_days") - Sum("absences__days", default=0)
        allowances = rows.annotate(left=days_left).values_list("game", "game__title", "left")
        self.allowances = {pk: (title, left) for pk, title, left in allowances}
        games: Any = self.fields["games"]
        games.choices = [
            (pk, f"{title} ({count(left, 'day')} left)") for pk, (title, left) in self.allowances.items()
        ]
        games.initial = [pk for pk, (_, left) in self.allowances.items() if left > 0]

    @transaction.atomic
    def book(self) -> bool:
        """Book every game or none, so that nobody leaves believing that they are covered."""
        days = self.cleaned_data["first_day"], self.cleaned_data["last_day"]
        for game_id in sorted(set(self.cleaned_data["games"])):
            try:
                absences.book_absence(game_id, self.user, *days)
            except Refused as refusal:
                self.add_error(None, f"{self.allowances[game_id][0]}: {refusal} Nothing was booked.")
                transaction.set_rollback(True)
                return False
        return True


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
        "earliest": timezone.localdate(now + absences.NOTICE) + DAY,
        "booked": booked.filter(occupant__left_at=None).select_related("game"),
        "now": now,
    }
    return render(request, "games/account/absences.html", context)


@login_required
@require_POST
def cancel(request: HttpRequest, absence_id: int) -> HttpResponse:
    user = account_of(request)
    absence = Absence.objects.filter(pk=absence_id).select_related("occupant").first()
    if absence and absence.occupant.user_id != user.pk:
        raise Http404
    try:
        if absence:  # Otherwise the first of two clicks has cancelled it.
            absences.cancel_absence(absence.game_id, user, absence.pk)
        messages.success(request, "That absence is cancelled, and its days are yours again.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("games:absences")
