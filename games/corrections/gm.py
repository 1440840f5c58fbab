"""GM commands that put a result right or end a game."""

from django import forms
from django.utils.text import Truncator

from games.core import published
from games.core.gm.command import GMCommand, TurnCommand, choice_field, insist_field, reason_field, write_ref
from games.core.gm.game_view import GMGameView
from games.corrections import actions


class LatestTurnCommand(GMCommand):
    bound_to_turn = grave = True

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.correctable is not None

    def prepare(self) -> None:
        if self.gm_view.correctable:
            self.initial["turn"] = self.gm_view.correctable.ref


class Correct(LatestTurnCommand):
    slug, title = "correct", "Correct the latest turn"
    about = "Changes one order and runs the turn again with the same draws. The old report stays readable."

    actor = choice_field("Whose order")
    order = forms.CharField(label="The right order", required=False)
    nmr = forms.BooleanField(label="There was no order: make it an NMR", required=False)
    insist = insist_field()
    reason = reason_field()

    def prepare(self) -> None:
        super().prepare()
        rulings = self.gm_view.correctable.rulings if self.gm_view.correctable else []
        orders = {ruling["actor"]: Truncator(ruling["ordered"] or "NMR").chars(200) for ruling in rulings}
        self.offer("actor", ((actor, f"{actor}: {order}") for actor, order in orders.items()))
        self.fit_order_field()

    def clean(self) -> None:
        super().clean()
        if bool(self.cleaned_data.get("order")) == self.cleaned_data["nmr"]:
            self.add_error("order", "Either write the right order or tick the box for an NMR.")

    @property
    def button(self) -> str:
        return f"Run turn {self.game.turns_played} again"

    def perform(self) -> str:
        typed = self.cleaned_data
        actions.rerun_turn(
            *self.who, self.ref, typed["actor"], typed["order"], typed["reason"], insist=typed["insist"]
        )
        return f"Turn {self.ref.number} has been run again."


class TakeBack(LatestTurnCommand):
    slug, title = "take-back", "Take back the latest turn"
    about = (
        "Reopens the latest turn that a person played, with a full turn’s time, and takes back any that "
        "computers have played since. The old reports stay readable."
    )
    details = "admin/desk/_take_back.html"

    reason = reason_field()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return not gm_view.game.info.simultaneous and super().applies(gm_view)

    def prepare(self) -> None:
        super().prepare()
        self.taken = published.reports(self.game, actions.turns_to_take_back(self.game)[::-1], press=())

    @property
    def button(self) -> str:
        last = self.game.turns_played
        return (
            f"Take back turns {self.taken[0].number} to {last}"
            if self.taken[1:]
            else f"Take back turn {last}"
        )

    def perform(self) -> str:
        actions.take_back_turn(*self.who, self.ref, self.cleaned_data["reason"])
        return f"Turn {self.taken[0].number} is open again."


class Waive(GMCommand):
    slug, title = "waive", "Waive a fine"
    about = "Gives back what a player was fined in any turn."
    bound_to_turn = True

    fine = choice_field("Fine")
    reason = reason_field()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return bool(gm_view.fines)

    def prepare(self) -> None:
        self.fines = {f"{write_ref(ref)} {actor}": (ref, actor, n) for ref, actor, n in self.gm_view.fines}
        labels = {key: f"Turn {ref.number}: {who}, fined {n}" for key, (ref, who, n) in self.fines.items()}
        self.offer("fine", labels.items())

    def perform(self) -> str:
        ref, actor, _ = self.fines[self.cleaned_data["fine"]]
        actions.waive_fine(*self.who, ref, actor, self.cleaned_data["reason"])
        return f"{actor}’s fine in turn {ref.number} is waived."


class End(TurnCommand):
    slug, title = "end", "End the game"
    about = "Ends the game for good and publishes its seed. Orders on file are never revealed."
    grave = True

    result = forms.ChoiceField(
        label="End it as",
        choices=[("drawn", "Drawn"), ("abandoned", "Abandoned")],
        widget=forms.RadioSelect,
    )
    reason = reason_field()

    def perform(self) -> str:
        actions.end_game(*self.who, self.ref, self.cleaned_data["result"], self.cleaned_data["reason"])
        return f"The game has ended as {self.cleaned_data['result']}."
