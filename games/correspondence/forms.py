"""The host's fields. They only draw: the use cases judge what is typed, and word the refusals."""

from django import forms
from django.http import QueryDict

from games.correspondence.steps import PressDraft
from games.models import Game
from games.models.press import DATELINE_LIMIT, MESSAGE_LIMIT, PRESS_LIMIT

FORM_ID = "order-form"
"""The page has one form, so that every button posts all that has been typed."""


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

    def __init__(self, game: Game, letter: PressDraft) -> None:
        super().__init__(
            initial={"press": letter.text, "dateline": letter.dateline, "anonymous": letter.anonymous}
        )
        for field in self.fields.values():
            field.widget.attrs["form"] = FORM_ID
        if not game.anonymous_press:
            del self.fields["anonymous"]
        if game.status == Game.Status.FINISHED:
            self.fields["press"].label = "Your statement"


class MessageForm(forms.Form):
    def __init__(self, channel: str, label: str, posted: QueryDict) -> None:
        name = f"{channel}_message"
        super().__init__(initial={name: message_in(posted, channel)}, auto_id="%s")
        self.fields[name] = forms.CharField(
            label=label,
            required=False,
            widget=forms.Textarea({"rows": 3, "form": FORM_ID}),
            help_text=f"Up to {MESSAGE_LIMIT:,} characters.",
        )


def message_in(posted: QueryDict, channel: str) -> str:
    """A plain `message` is for the channel that `do` names."""
    return posted.get(f"{channel}_message", posted.get("message", "") if posted.get("do") == channel else "")
