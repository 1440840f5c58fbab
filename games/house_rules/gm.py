"""The GM command that amends a game's house rules."""

import json
from typing import Any

from django import forms

from games.core.gm.command import DAMAGED, GMCommand, reason_field
from games.core.gm.game_view import GMGameView
from games.core.uploads import json_in
from games.house_rules import actions
from games.house_rules.forms import RuleList


class Amend(GMCommand):
    slug, title = "amend", "Amend the house rules"
    about = (
        "Changes the rules from the start of the next round, and tells the players. "
        "No turn that has been played changes, and nobody is fined for an order that becomes illegal."
    )
    page = "admin/desk/amend.html"

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    reason = reason_field()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        game = gm_view.game
        can_change = game.is_installed and not game.club_id and bool(game.amendable())
        return can_change and (gm_view.waiting or gm_view.in_play)

    def prepare(self) -> None:
        self.initial["seen"] = json.dumps(self.game.coming_house)
        self.rules = RuleList(self.game.amendable(), self.data, self.game.coming_house)
        self.fields["reason"].required = not self.rules.is_editing

    def clean_seen(self) -> Any:
        if not isinstance(seen := json_in(self.cleaned_data["seen"] or "{}"), dict):
            raise forms.ValidationError(DAMAGED)
        return seen

    def clean(self) -> None:
        super().clean()
        self.house: Any = None if self.rules.is_editing else self.rules.house()

    def perform(self) -> str | None:
        if self.rules.is_editing:
            return None
        actions.amend(*self.who, self.cleaned_data["seen"], self.house, self.cleaned_data["reason"])
        return "The players have been told of the change."
