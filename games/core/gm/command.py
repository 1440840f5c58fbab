"""A GM command is a small form that knows when it applies and which action it calls."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError

from games.core.gm.game_view import GMGameView
from games.core.validation import REASON_LIMIT
from games.models import Seat, TurnRef
from nomicweb.players.models import User

MOST_RADIOS = 16
DAMAGED = "This form is incomplete. Go back to the game and begin again."


def write_ref(ref: TurnRef) -> str:
    return f"{ref.number}.{ref.revision}"


class TurnField(forms.Field):
    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return write_ref(value) if isinstance(value, TurnRef) else value

    def to_python(self, value: Any) -> TurnRef:
        if not (found := re.fullmatch(r"(\d{1,6})\.(\d{1,4})", str(value))):
            raise ValidationError(DAMAGED)
        return TurnRef(int(found[1]), int(found[2]))


class SeenField(forms.DateTimeField):
    """The deadline that the GM was looking at."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return value.isoformat() if isinstance(value, datetime) else value


def choice_field(label: str) -> forms.ChoiceField:
    """A choice whose options come from the game. See `GMCommand.offer`."""
    gone = "That is no longer one of the choices."
    return forms.ChoiceField(label=label, widget=forms.RadioSelect, error_messages={"invalid_choice": gone})


# No field has max_length, with which a browser would silently cut what is pasted. The use cases check.
def text_field(label: str, limit: int, *, required: bool = True, hint: str = "") -> forms.CharField:
    help_text = f"{hint} Up to {limit:,} characters.".strip()
    return forms.CharField(
        label=label, required=required, help_text=help_text, widget=forms.Textarea({"rows": 6})
    )


def markdown_field(label: str, limit: int, *, required: bool = True, hint: str = "") -> forms.CharField:
    field = text_field(label, limit, required=required, hint=f"{hint} Markdown, with headings and tables.")
    field.widget.attrs["rows"] = 10
    return field


def reason_field() -> forms.CharField:
    return forms.CharField(help_text=f"It goes in the public log. Up to {REASON_LIMIT} characters.")


def insist_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Use it even if the rules refuse it",
        required=False,
        help_text="An illegal order is amended and fined, as it would be if the player had sent it.",
    )


class GMCommand(forms.Form):
    slug: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    """What it does, for the GM who is about to do it."""
    even_if_seated: ClassVar[bool] = False
    """As the use case has it, which is what enforces it."""
    bound_to_turn: ClassVar[bool] = False
    """Whether its action checks the turn. Any other command may be sent again once the game has moved on."""
    grave: ClassVar[bool] = False
    plays_the_turn: ClassVar[bool] = False
    ends_at_desk: ClassVar[bool] = False
    """Whether the game's page may be closed to the GM afterwards."""
    details: ClassVar[str] = ""
    """A template to show above the fields."""
    page: ClassVar[str] = "admin/desk/command.html"

    turn = TurnField()

    def __init__(self, gm_view: GMGameView, data: Any = None, asked: Mapping[str, str] | None = None) -> None:
        """`asked` is the page's query, by which a link chooses a seat or a report."""
        super().__init__(data, initial={"turn": gm_view.ref})
        self.gm_view, self.game, self.asked = gm_view, gm_view.game, asked or {}
        self.prepare()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        """Whether the game is in a state for it."""
        return True

    @classmethod
    def is_barred(cls, gm_view: GMGameView) -> bool:
        return gm_view.own_seat is not None and not cls.even_if_seated

    def prepare(self) -> None:
        """Fit the fields to the game, which for a stale tab may be in any state."""

    def perform(self) -> str | None:
        """Call the use case and say what was done, or return None to show the form again."""
        raise NotImplementedError

    @property
    def button(self) -> str:
        return self.title

    @property
    def who(self) -> tuple[int, User]:
        """The first two arguments of every GM's use case."""
        return self.game.pk, self.gm_view.gm

    @property
    def ref(self) -> TurnRef:
        ref: TurnRef = self.cleaned_data["turn"]
        return ref

    def offer(self, name: str, choices: Iterable[tuple[object, str]]) -> None:
        field, offered = self.fields[name], list(choices)
        assert isinstance(field, forms.ChoiceField)
        self.initial[name] = offered[0][0] if len(offered) == 1 else self.asked.get(name)
        if len(offered) > MOST_RADIOS:
            field.widget, offered = forms.Select(), [("", "Choose…"), *offered]
        field.choices = offered

    def fit_order_field(self) -> None:
        """A ranked list has many lines. So has free text, which the rules never refuse."""
        if self.game.info.free_text or self.game.info.whole_rounds:
            self.fields["order"].widget = forms.Textarea({"rows": 6})
        if self.game.info.free_text:
            self.fields["insist"].widget = forms.HiddenInput()

    def offer_seats(self, seats: Iterable[Seat]) -> None:
        self.offer("seat", ((seat.pk, seat.name) for seat in seats))

    @property
    def chosen(self) -> Seat:
        return next(seat for seat in self.gm_view.seats if str(seat.pk) == self.cleaned_data["seat"])

    def clean(self) -> None:
        if any(field.errors for field in self.hidden_fields()):
            raise ValidationError(DAMAGED)
        if not self.bound_to_turn and self.ref != self.gm_view.ref:
            self.data = {**dict(self.data.items()), "turn": write_ref(self.gm_view.ref)}
            now = f"moved on to turn {self.gm_view.ref.number}" if self.gm_view.in_play else "ended"
            raise ValidationError(
                f"The game has {now} since you opened this page. If this still stands, send it again."
            )


class TurnCommand(GMCommand):
    """A command about the open turn."""

    bound_to_turn = True

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.in_play
