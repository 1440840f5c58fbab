"""The GM command that gives a postal seat an address."""

import re

from django import forms
from django.conf import settings

from games.core.gm.command import GMCommand, choice_field
from games.core.gm.game_view import GMGameView
from games.mail import actions
from games.mail.queries import address_in_words
from games.models import Game, Occupant, Seat


class AddressField(forms.EmailField):
    """Takes an address as it is copied from a mail program, with a name or "mailto:" before it."""

    widget = forms.TextInput({"inputmode": "email", "autocapitalize": "none", "autocomplete": "off"})

    def to_python(self, value: object) -> str:
        typed = str(super().to_python(value)).removeprefix("mailto:")
        bracketed = re.fullmatch(r"[^@]*<([^<>]*)>", typed[:1000])
        return bracketed[1] if bracketed else typed


class GiveAddress(GMCommand):
    slug, title = "give-address", "Give a postal player an address"
    about = (
        "Sends one letter, which asks them to agree. Then they get every letter, and can order by mail. "
        "They start afresh, with none of the seat’s orders on file, held press or messages."
    )

    seat = choice_field("Player")
    address = AddressField(label="E-mail address", max_length=254)

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        is_over = gm_view.game.status == Game.Status.FINISHED
        return settings.MAIL_ENABLED and not is_over and bool(_postal(gm_view))

    def prepare(self) -> None:
        self.offer(
            "seat", ((seat.pk, f"{seat.name} ({address_in_words(seat)})") for seat in _postal(self.gm_view))
        )

    @property
    def button(self) -> str:
        return "Send the letter"

    def perform(self) -> str:
        actions.give_address(*self.who, self.chosen.pk, self.cleaned_data["address"])
        return f"{self.chosen.name} has been asked. Until they agree, you still enter their orders."


def _postal(gm_view: GMGameView) -> list[Seat]:
    return [seat for seat in gm_view.seats if seat.occupant and seat.occupant.kind == Occupant.Kind.POSTAL]
