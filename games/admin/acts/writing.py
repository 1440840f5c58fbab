"""What a GM says, in public and in private."""

from django import forms
from django.db import transaction
from django.utils.text import Truncator

from games.actions import editorial, messages, press
from games.actions.refusals import Forbidden, Refused
from games.admin.acts.base import Act, pick, reason, writing
from games.admin.sheet import Conversation, Sheet
from games.models import Turn
from games.models.press import MESSAGE_LIMIT
from games.published import Letter


class Announce(Act):
    slug, title = "announce", "Make an announcement"
    about = "Goes to every player, and stands on the game’s page."
    even_if_seated = True

    text = writing("Announcement", MESSAGE_LIMIT)

    def perform(self) -> str:
        editorial.announce(*self.who, self.cleaned_data["text"])
        return "Announced."


class Note(Act):
    slug, title = "note", "Write a note on a report"
    about = "Prints your note in a report, whether it is out already or still to come."
    even_if_seated = bound_to_turn = True
    details = "admin/desk/_note.html"

    note = writing("Note", MESSAGE_LIMIT, required=False, hint="Leave it empty to remove the note.")

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return not sheet.waiting

    def prepare(self) -> None:
        turns = self.game.turns.exclude(status=Turn.Status.SUPERSEDED).order_by("-number")
        self.reports = list(turns.only("game", "number", "revision", "status", "note"))
        wanted = self.asked.get("report", str(self.game.turns_played))
        self.report = next((turn for turn in self.reports if str(turn.number) == wanted), None)
        self.report = self.report or next(iter(self.reports), None)
        if self.report:
            self.initial.update(turn=self.report.ref, note=self.report.note)
            self.fields["note"].label = f"Note on the {str(self.report).lower()} report"

    @property
    def button(self) -> str:
        return "Save the note"

    def perform(self) -> str:
        editorial.annotate_report(*self.who, self.ref, self.cleaned_data["note"])
        return "The note is saved." if self.cleaned_data["note"] else "The note is removed."


class HidePress(Act):
    slug, title = "hide-press", "Hide press"
    about = "Takes abusive press off the site for good, leaving a mark and your reason where it stood."
    grave = True

    letter = pick("Press")
    reason = reason()

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.game.press.published().filter(hidden_because="").exists()

    def prepare(self) -> None:
        self.offer("letter", ((letter.id, _describe(letter)) for letter in self.sheet.press_on_show))

    def perform(self) -> str:
        press.hide_press(*self.who, int(self.cleaned_data["letter"]), self.cleaned_data["reason"])
        return "The press is hidden."


class Reply(Act):
    slug, title = "reply", "Answer a message"
    about = "Your reply is private, and is not in the log."
    even_if_seated = True
    details = "admin/desk/_conversation.html"

    message = forms.IntegerField(widget=forms.HiddenInput)
    text = writing("Reply", MESSAGE_LIMIT, required=False, hint="Leave it empty to mark this as dealt with.")

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return bool(sheet.conversations)

    def prepare(self) -> None:
        wanted = self.data.get("message") or self.asked.get("message")
        self.conversation: Conversation | None = None
        for thread in self.sheet.conversations:
            if not wanted or wanted in {str(message.pk) for message in thread.received}:
                self.conversation, self.initial["message"] = thread, thread.latest.pk
                break
        if wanted and self.conversation is None:
            raise Forbidden("That message was not written to you.")

    @property
    def button(self) -> str:
        return "Send"

    def perform(self) -> str:
        named, text = self.cleaned_data["message"], self.cleaned_data["text"]
        if self.conversation is None:
            raise Refused("There is no message to answer.")
        with transaction.atomic():
            messages.answer_message(*self.who, named, text)
            # One reply answers all that the GM had in front of them, and nothing that has come since.
            for earlier in self.conversation.unanswered:
                if earlier.pk < named:
                    messages.answer_message(*self.who, earlier.pk, "")
        return f"Replied to {self.conversation.name}." if text else "Marked as dealt with."


def _describe(letter: Letter) -> str:
    where = "After the end" if letter.turn is None else f"Turn {letter.turn}"
    return f"{where}, {letter.author or 'anonymous'}: “{Truncator(letter.text[:200]).chars(100)}”"
