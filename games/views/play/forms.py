"""The host's fields. They only draw: the use cases judge what is typed, and word the refusals."""

from typing import Any

from django import forms

from games.actions.press import Letter
from games.models import Game
from games.models.press import DATELINE_LIMIT, MESSAGE_LIMIT, PRESS_LIMIT


class PressForm(forms.Form):
    press = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text=f"Markdown works: *italic*, **bold**, lists and links. Up to {PRESS_LIMIT:,} characters.",
    )
    dateline = forms.CharField(
        required=False, help_text=f"Where it claims to come from, in up to {DATELINE_LIMIT} characters."
    )
    anonymous = forms.BooleanField(required=False, label="Leave it unsigned")

    def __init__(self, game: Game, letter: Letter) -> None:
        super().__init__(
            initial={"press": letter.text, "dateline": letter.dateline, "anonymous": letter.anonymous}
        )
        if not game.anonymous_press:
            del self.fields["anonymous"]
        if game.status == Game.Status.FINISHED:
            self.fields["press"].label = "Your statement"


class MessageForm(forms.Form):
    message = forms.CharField(
        widget=forms.Textarea({"rows": 3}), help_text=f"Up to {MESSAGE_LIMIT:,} characters."
    )

    def __init__(self, channel: str, label: str, posted: Any) -> None:
        typed = posted.get("message", "") if posted.get("do") == channel else ""
        super().__init__(initial={"message": typed}, auto_id=f"{channel}_%s")
        self.fields["message"].label = label
