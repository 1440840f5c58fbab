"""The forms of the GM commands that change deadlines."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import forms
from django.template.defaultfilters import pluralize

from games.core.errors import Refused
from games.core.gm.command import SeenField, TurnCommand
from games.core.gm.game_view import GMGameView
from games.core.gm.times import ClockField, LengthField, ZoneField, clock_change
from games.deadlines import actions


class DeadlineCommand(TurnCommand):
    even_if_seated = True
    details = "admin/desk/_deadline.html"

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.deadline is not None

    def prepare(self) -> None:
        self.initial["seen"] = self.gm_view.deadline


class Chase(TurnCommand):
    slug, title = "chase", "Chase the missing"
    about = "Sends a reminder, with the deadline, to each player who has no order on file."
    even_if_seated = True
    details = "admin/desk/_deadline.html"

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.can_chase

    def perform(self) -> str:
        count = actions.chase(*self.who, self.ref)
        return f"Chased {count} player{pluralize(count)}."


class Extend(DeadlineCommand):
    slug, title = "extend", "Extend the deadline"
    about = "Puts the deadline back by as long as you say, and tells those who are to play."

    seen = SeenField()
    by = LengthField(label="By how long", initial="24 hours", help_text="Such as 12 hours, 3 days or a week.")

    def perform(self) -> str:
        actions.extend_deadline(*self.who, self.ref, self.cleaned_data["seen"], self.cleaned_data["by"])
        return "Extended."


class HoldOver(DeadlineCommand):
    slug, title = "hold-over", "Hold the turn over"
    about = "Gives the turn another whole turn’s time. Orders on file stay on file."

    seen = SeenField()

    def perform(self) -> str:
        actions.hold_over(*self.who, self.ref, self.cleaned_data["seen"])
        return "Held over."


class Move(DeadlineCommand):
    slug, title = "move", "Move the deadline"
    about = "Sets the deadline to a date and time at least five minutes away. It never runs the turn."

    day = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = ClockField(help_text="Such as 18:00 or 6 pm.")
    zone = ZoneField(label="Time zone")
    fold = forms.TypedChoiceField(
        choices=[(0, ""), (1, "")], coerce=int, empty_value=None, required=False, widget=forms.HiddenInput
    )

    def prepare(self) -> None:
        if self.gm_view.deadline:
            local = self.gm_view.deadline.astimezone(self.gm_view.gm.zone)
            self.initial.update(day=local.date(), time=f"{local:%H:%M}", zone=self.gm_view.gm.time_zone)
        if self.gm_view.own_seat:
            self.fields["day"].help_text = "You have a seat in this game, so you may only put it back."

    def perform(self) -> str | None:
        typed = self.cleaned_data
        if not 2000 <= typed["day"].year < 3000:
            raise Refused(f"Check the year: {typed['day'].year}.")
        local = datetime.combine(typed["day"], typed["time"], ZoneInfo(typed["zone"]))
        when = f"In {typed['zone']} on {local.day} {local:%B %Y}"
        if clock_change(local) == "skipped":
            raise Refused(f"{when} the clocks go forward, so there is no {local:%H:%M}. Choose another time.")
        if clock_change(local) == "doubled" and typed["fold"] is None:
            self._ask_which(local)
            raise Refused(f"{when} the clocks go back, so {local:%H:%M} comes twice. Choose which you mean.")
        actions.move_deadline(*self.who, self.ref, local.replace(fold=typed["fold"] or 0).astimezone(UTC))
        return "Moved."

    def _ask_which(self, local: datetime) -> None:
        field = self.fields["fold"]
        field.widget = forms.RadioSelect()
        self["fold"].label = f"Which {local:%H:%M}"
        self.offer(
            "fold", enumerate([f"The first, in {local:%Z}", f"The second, in {local.replace(fold=1):%Z}"])
        )


class Pause(DeadlineCommand):
    slug, title = "pause", "Pause the game"
    about = "Stops the clock. Players can still send orders, and no turn is run until you resume."

    def perform(self) -> str:
        actions.pause(*self.who, self.ref)
        return "The game is paused."


class Resume(DeadlineCommand):
    slug, title = "resume", "Resume the game"
    about = "Starts the clock again, with the time that was left."

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.paused

    def perform(self) -> str:
        actions.resume(*self.who, self.ref)
        return "Play goes on."
