"""GM commands for seats and newcomers."""

from django import forms

from games.core.gm.command import GMCommand, choice_field
from games.core.gm.game_view import GMGameView
from games.engine.english import listed
from games.models import Occupant, Seat
from games.seats import actions


class Fill(GMCommand):
    slug, title = "fill", "Fill a seat"
    about = "Gives a seat that is on offer to a computer or postal player, without waiting for a standby."

    seat = choice_field("Seat")
    kind = forms.ChoiceField(
        label="Give it to",
        choices=[("computer", "A computer player"), ("postal", "A postal player, whose orders you enter")],
        initial="computer",
        widget=forms.RadioSelect,
    )

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return bool(gm_view.on_offer)

    def prepare(self) -> None:
        self.offer_seats(self.gm_view.on_offer)
        if self.game.info.hand_run:
            self.offer("kind", [("postal", "A postal player, whose orders you enter")])

    def perform(self) -> str:
        kind = self.cleaned_data["kind"]
        actions.fill_seat(*self.who, self.chosen.pk, computer=kind == "computer")
        return f"{self.chosen.name} is now a {kind} player."


class Release(GMCommand):
    slug, title = "release", "Release a seat"
    about = "Resigns for a postal or computer player, and offers the seat to the standbys."
    grave = True

    seat = choice_field("Seat")

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.in_play and bool(_without_account(gm_view))

    def prepare(self) -> None:
        self.offer_seats(_without_account(self.gm_view))

    def perform(self) -> str:
        actions.release_seat(*self.who, self.chosen.pk)
        return f"{self.chosen.name}’s seat is on offer."


class Propose(GMCommand):
    slug, title = "propose", "Propose a postal newcomer"
    about = "Asks, for someone with no account, to join the game in play. You can then admit them."

    pseudonym = forms.CharField()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.admission != "closed"

    def perform(self) -> str:
        application = actions.propose_postal_newcomer(*self.who, self.cleaned_data["pseudonym"])
        return f"{application.name} is waiting to be admitted."


class Admit(GMCommand):
    slug, title = "admit", "Admit a newcomer"
    about = "Gives a newcomer a new seat, last in the order of play."

    newcomer = choice_field("Newcomer")

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return bool(gm_view.applications)

    def prepare(self) -> None:
        choices = []
        for application in self.gm_view.applications:
            waiting = self.gm_view.yet_to_consent(application)
            label = f"{application.name} (yet to consent: {listed(waiting)})" if waiting else application.name
            choices.append((application.pk, label))
        self.offer("newcomer", choices)

    def perform(self) -> str:
        actions.admit(*self.who, int(self.cleaned_data["newcomer"]))
        return "The newcomer is admitted."


class Decline(Admit):
    slug, title = "decline", "Decline a newcomer"
    about = "Turns down a request to join, and tells whoever made it."
    grave = True

    def perform(self) -> str:
        actions.decline(*self.who, int(self.cleaned_data["newcomer"]))
        return "The request is declined."


def _without_account(gm_view: GMGameView) -> list[Seat]:
    return [seat for seat in gm_view.seats if seat.occupant and seat.occupant.kind != Occupant.Kind.ACCOUNT]
