"""The form that founds a club."""

from django import forms

from games.clubs import actions
from games.models import Club
from games.rulesets.procedure import POSTAL, QUICK
from nomicweb.players.models import User


class FoundForm(forms.Form):
    name = forms.CharField(label="Its name", widget=forms.TextInput({"autocomplete": "off"}))
    pace = forms.ChoiceField(
        choices=[
            (QUICK, "Quick: vote at once, for up to a day"),
            (POSTAL, "Postal: propose one week, vote the next"),
        ],
        help_text="The members can change this by vote.",
    )
    who = forms.ChoiceField(
        label="Who may see it",
        choices=[("link", "Only those I send the link to"), ("anyone", "Anyone, and they may ask to join")],
    )
    about = forms.CharField(
        label="A few words about it (optional)", required=False, widget=forms.Textarea({"rows": 2})
    )

    def found(self, user: User, key: str) -> Club:
        typed = self.cleaned_data
        return actions.found_club(
            user,
            typed["name"],
            about=typed["about"],
            is_unlisted=typed["who"] == "link",
            pace=typed["pace"],
            key=key,
        )
