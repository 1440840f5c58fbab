"""Seats that change hands, and newcomers."""

from django import forms

from games.actions import newcomers, standbys
from games.admin.acts.base import Act, pick
from games.admin.sheet import Sheet
from games.engine.english import listed
from games.models import Seat


class Fill(Act):
    slug, title = "fill", "Fill a seat"
    about = "Gives a seat that is on offer to a computer or postal player, without waiting for a standby."

    seat = pick("Seat")
    kind = forms.ChoiceField(
        label="Give it to",
        choices=[("computer", "A computer player"), ("postal", "A postal player, whose orders you enter")],
        initial="computer",
        widget=forms.RadioSelect,
    )

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return bool(sheet.on_offer)

    def prepare(self) -> None:
        self.offer_seats(self.sheet.on_offer)

    def perform(self) -> str:
        kind = self.cleaned_data["kind"]
        standbys.fill_seat(*self.who, self.chosen.pk, computer=kind == "computer")
        return f"{self.chosen.name} is now a {kind} player."


class Release(Act):
    slug, title = "release", "Release a seat"
    about = "Resigns for a postal or computer player, and offers the seat to the standbys."
    grave = True

    seat = pick("Seat")

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.in_play and bool(_without_account(sheet))

    def prepare(self) -> None:
        self.offer_seats(_without_account(self.sheet))

    def perform(self) -> str:
        standbys.release_seat(*self.who, self.chosen.pk)
        return f"{self.chosen.name}’s seat is on offer."


class Propose(Act):
    slug, title = "propose", "Propose a postal newcomer"
    about = "Asks, for someone with no account, to join the game in play. You can then admit them."

    pseudonym = forms.CharField()

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.admission != "closed"

    def perform(self) -> str:
        application = newcomers.propose_postal_newcomer(*self.who, self.cleaned_data["pseudonym"])
        return f"{application.name} is waiting to be admitted."


class Admit(Act):
    slug, title = "admit", "Admit a newcomer"
    about = "Gives a newcomer a new seat, last in the order of play."

    newcomer = pick("Newcomer")

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return bool(sheet.applications)

    def prepare(self) -> None:
        choices = []
        for application in self.sheet.applications:
            waiting = self.sheet.yet_to_consent(application)
            label = f"{application.name} (yet to consent: {listed(waiting)})" if waiting else application.name
            choices.append((application.pk, label))
        self.offer("newcomer", choices)

    def perform(self) -> str:
        newcomers.admit(*self.who, int(self.cleaned_data["newcomer"]))
        return "The newcomer is admitted."


class Decline(Admit):
    slug, title = "decline", "Decline a newcomer"
    about = "Turns down a request to join, and tells whoever made it."
    grave = True

    def perform(self) -> str:
        newcomers.decline(*self.who, int(self.cleaned_data["newcomer"]))
        return "The request is declined."


def _without_account(sheet: Sheet) -> list[Seat]:
    return [seat for seat in sheet.seats if seat.occupant and not seat.occupant.user_id]
