"""The form that opens a tournament."""

from datetime import timedelta
from typing import Any

from django import forms

from games.engine.registry import info_for
from games.hosting.forms import PACES
from games.lobby.forms import network_choice
from games.models import Club, Tournament
from games.tournaments import actions

SIZES = " ".join(f"A {name} takes {sizes[0]} to {sizes[-1]}." for name, sizes in actions.SIZES.items())


class TournamentForm(forms.Form):
    title = forms.CharField(help_text=f"Up to {actions.TITLE_LIMIT} characters.")
    kind = forms.ChoiceField(
        label="Game", choices=lambda: [(slug, info_for(slug).title) for slug in actions.kinds()]
    )
    format = forms.ChoiceField(choices=Tournament.Format.choices)
    size = forms.IntegerField(label="Players", initial=8, help_text=f"{SIZES} You can start it with fewer.")
    pace = forms.TypedChoiceField(choices=PACES.items(), coerce=int, initial=86_400)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields |= network_choice()

    def draft(self, club: Club | None) -> Tournament:
        typed = dict(self.cleaned_data)
        return Tournament(turn_length=timedelta(seconds=typed.pop("pace")), club=club, **typed)
