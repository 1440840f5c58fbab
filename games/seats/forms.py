"""The form for joining a game."""

from django import forms
from django.http import QueryDict

from games.models.seats import NAME_LIMIT


class JoinForm(forms.Form):
    pseudonym = forms.CharField(
        max_length=NAME_LIMIT,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="The name that you play under, in this game only.",
    )
    team = forms.ChoiceField(required=False)

    def __init__(self, typed: QueryDict, teams: list[tuple[str, str]]) -> None:
        super().__init__(initial=typed.dict())
        self.fields["team"].widget = forms.Select(choices=teams)
        if not teams:
            del self.fields["team"]
