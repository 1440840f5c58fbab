"""Acts on the open turn's clock."""

import logging
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import forms
from django.template.defaultfilters import pluralize

from games.actions import deadlines, resolving
from games.actions.refusals import Refused
from games.admin.acts.base import SeenField, TurnAct
from games.admin.sheet import Sheet
from games.admin.times import ClockField, LengthField, ZoneField, clock_change

logger = logging.getLogger(__name__)


class DeadlineAct(TurnAct):
    even_if_seated = True
    details = "admin/desk/_deadline.html"

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.deadline is not None

    def prepare(self) -> None:
        self.initial["seen"] = self.sheet.deadline


class Chase(TurnAct):
    slug, title = "chase", "Chase the missing"
    about = "Sends a reminder, with the deadline, to each player who has no order on file."
    even_if_seated = True
    details = "admin/desk/_deadline.html"

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.can_chase

    def perform(self) -> str:
        count = deadlines.chase(*self.who, self.ref)
        return f"Chased {count} player{pluralize(count)}."


class Extend(DeadlineAct):
    slug, title = "extend", "Extend the deadline"
    about = "Puts the deadline back by as long as you say, and tells those who are to play."

    seen = SeenField()
    by = LengthField(label="By how long", initial="24 hours", help_text="Such as 12 hours, 3 days or a week.")

    def perform(self) -> str:
        deadlines.extend_deadline(*self.who, self.ref, self.cleaned_data["seen"], self.cleaned_data["by"])
        return "Extended."


class HoldOver(DeadlineAct):
    slug, title = "hold-over", "Hold the turn over"
    about = "Gives the turn another whole turn’s time. Orders on file stay on file."

    seen = SeenField()

    def perform(self) -> str:
        deadlines.hold_over(*self.who, self.ref, self.cleaned_data["seen"])
        return "Held over."


class Move(DeadlineAct):
    slug, title = "move", "Move the deadline"
    about = "Sets the deadline to a date and time at least five minutes away. It never runs the turn."

    day = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = ClockField(help_text="Such as 18:00 or 6 pm.")
    zone = ZoneField(label="Time zone")
    fold = forms.TypedChoiceField(
        choices=[(0, ""), (1, "")], coerce=int, empty_value=None, required=False, widget=forms.HiddenInput
    )

    def prepare(self) -> None:
        if self.sheet.deadline:
            local = self.sheet.deadline.astimezone(self.sheet.gm.zone)
            self.initial.update(day=local.date(), time=f"{local:%H:%M}", zone=self.sheet.gm.time_zone)
        if self.sheet.own_seat:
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
        deadlines.move_deadline(*self.who, self.ref, local.replace(fold=typed["fold"] or 0).astimezone(UTC))
        return "Moved."

    def _ask_which(self, local: datetime) -> None:
        field = self.fields["fold"]
        field.widget = forms.RadioSelect()
        self["fold"].label = f"Which {local:%H:%M}"
        self.offer(
            "fold", enumerate([f"The first, in {local:%Z}", f"The second, in {local.replace(fold=1):%Z}"])
        )


class Pause(DeadlineAct):
    slug, title = "pause", "Pause the game"
    about = "Stops the clock. Players can still send orders, and no turn is run until you resume."

    def perform(self) -> str:
        deadlines.pause(*self.who, self.ref)
        return "The game is paused."


class Resume(DeadlineAct):
    slug, title = "resume", "Resume the game"
    about = "Starts the clock again, with the time that was left."

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.paused

    def perform(self) -> str:
        deadlines.resume(*self.who, self.ref)
        return "Play goes on."


class Run(TurnAct):
    slug, title = "run", "Run the turn now"
    about = "Resolves the turn and publishes its report without waiting for the deadline."
    grave = plays_the_turn = True
    details = "admin/desk/_run.html"

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.in_play and not sheet.paused

    @property
    def button(self) -> str:
        return f"Run turn {self.sheet.ref.number} now"

    def perform(self) -> str:
        try:
            resolving.run_turn_now(*self.who, self.ref)
        except Refused:
            raise
        except Exception as error:
            logger.exception("Game %s could not be resolved for its GM", self.game.pk)
            raise Refused(
                "The turn could not be resolved, and no order is lost. The cause is in the server’s log."
            ) from error
        return f"Turn {self.ref.number} has been run."
