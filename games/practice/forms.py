"""The choices for a practice game. Each may be left out, so that one button starts the usual game."""

import json
from typing import Any

from django import forms

from games.core.uploads import json_in
from games.engine.info import Info
from games.lobby.forms import network_choice, strength_field, tick_field
from games.models import Game


class PracticeForm(forms.Form):
    def __init__(self, info: Info, data: Any = None) -> None:
        super().__init__(data)
        self.info = info
        self.fields["size"] = forms.TypedChoiceField(
            label="Players, with you",
            choices=[(size, size) for size in info.sizes],
            coerce=int,
            initial=info.usual_size,
            required=False,
        )
        self.fields["strength"] = strength_field()
        self.fields["house"] = forms.CharField(widget=forms.HiddenInput, required=False)
        if info.on_network:
            self.fields |= network_choice()
        if info.teams != "never":
            self.fields["in_teams"] = tick_field("Play in two teams")

    def clean_house(self) -> Any:
        written = self.cleaned_data["house"]
        if (house := json_in(written)) is None and written:
            raise forms.ValidationError("Those house rules cannot be read.")
        return house

    def draft(self) -> Game:
        typed = self.cleaned_data
        return Game(
            kind=self.info.slug,
            size=typed["size"] or self.info.usual_size,
            options={"house": typed["house"]},
            network=typed.get("network"),
            computer_strength=typed["strength"],
        )


def same_choices(game: Game) -> dict[str, str]:
    """What the form would post for another game like this one."""
    size, network = game.size, game.network_id
    chosen = {
        "size": size,
        "strength": game.computer_strength,
        "network": network,
        "in_teams": bool(game.team_sizes),
        "house": "house" in game.options and json.dumps(game.options["house"]),
    }
    return {} if game.is_tutorial else {name: str(value) for name, value in chosen.items() if value}
