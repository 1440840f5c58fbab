"""GM commands for announcements and notes."""

from typing import Any

from games.announcements import actions
from games.core.gm.command import GMCommand, text_field
from games.core.gm.game_view import GMGameView
from games.models import Turn, TurnRef
from games.models.press import MESSAGE_LIMIT


class Announce(GMCommand):
    slug, title = "announce", "Make an announcement"
    about = "Goes to every player, and stands on the game’s page."
    even_if_seated = True

    text = text_field("Announcement", MESSAGE_LIMIT)

    def perform(self) -> str:
        actions.announce(*self.who, self.cleaned_data["text"])
        return "Announced."


class Note(GMCommand):
    slug, title = "note", "Write a note on a report"
    about = "Prints your note in a report, whether it is out already or still to come."
    even_if_seated = bound_to_turn = True
    details = "admin/desk/_note.html"

    note = text_field("Note", MESSAGE_LIMIT, required=False, hint="Leave it empty to remove the note.")

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return not gm_view.waiting

    def prepare(self) -> None:
        turns = self.game.turns.exclude(status=Turn.Status.SUPERSEDED).order_by("-number")
        self.reports: list[Any] = list(turns.values_list("number", "revision", "status", "note", named=True))
        wanted = self.asked.get("report", str(self.game.turns_played))
        self.report = next((turn for turn in self.reports if str(turn.number) == wanted), None)
        self.report = self.report or next(iter(self.reports), None)
        if self.report:
            self.initial.update(turn=TurnRef(self.report.number, self.report.revision), note=self.report.note)
            self.fields["note"].label = f"Note on the {str(Turn(number=self.report.number)).lower()} report"

    @property
    def button(self) -> str:
        return "Save the note"

    def perform(self) -> str:
        actions.annotate_report(*self.who, self.ref, self.cleaned_data["note"])
        return "The note is saved." if self.cleaned_data["note"] else "The note is removed."
