"""The form for booking an absence."""

from typing import Any

from django import forms
from django.db import transaction
from django.db.models import F, Sum

from games.absences import actions
from games.core.errors import Refused
from games.engine.english import count
from games.models import Occupant
from nomicweb.players.models import User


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
        rows = Occupant.objects.playing().filter(user=user).order_by("game_id")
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
                actions.book_absence(game_id, self.user, *days)
            except Refused as refusal:
                self.add_error(None, f"{self.allowances[game_id][0]}: {refusal} Nothing was booked.")
                transaction.set_rollback(True)
                return False
        return True
