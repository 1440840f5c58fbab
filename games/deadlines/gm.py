"""The forms of the GM commands that change deadlines."""

from django.template.defaultfilters import pluralize

from games.core.gm.command import SeenField, TurnCommand
from games.core.gm.game_view import GMGameView
from games.core.gm.times import LengthField, MomentForm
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


class Move(DeadlineCommand, MomentForm):
    slug, title = "move", "Move the deadline"
    about = "Sets the deadline to a date and time at least five minutes away. It never runs the turn."

    def prepare(self) -> None:
        if self.gm_view.deadline:
            self.start_at(self.gm_view.deadline, self.gm_view.gm.zone)
        if self.gm_view.own_seat:
            self.fields["day"].help_text = "You have a seat in this game, so you may only put it back."

    def perform(self) -> str:
        actions.move_deadline(*self.who, self.ref, self.moment())
        return "Moved."


class Pause(DeadlineCommand):
    slug, title = "pause", "Pause the game"
    about = "Stops the clock. Players can still send orders, and no turn is run until you resume."

    def perform(self) -> str:
        actions.pause(*self.who, self.ref)
        return "The game is paused."


class Resume(DeadlineCommand):
    slug, title = "resume", "Resume the game"
    about = "Starts the clock again, with the time that was left. A game on the calendar runs to an issue."

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.paused

    def perform(self) -> str:
        actions.resume(*self.who, self.ref)
        return "Play goes on."
