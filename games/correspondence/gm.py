"""GM commands that hide press and answer messages."""

from django import forms
from django.db import transaction
from django.utils.text import Truncator

from games.core.errors import Forbidden, Refused
from games.core.gm.command import GMCommand, choice_field, reason_field, text_field
from games.core.gm.game_view import Conversation, GMGameView
from games.core.published import PublishedPress
from games.correspondence import actions
from games.models.press import MESSAGE_LIMIT


class HidePress(GMCommand):
    slug, title = "hide-press", "Hide press"
    about = "Takes abusive press off the site for good, leaving a mark and your reason where it stood."
    grave = True

    letter = choice_field("Press")
    reason = reason_field()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.game.press.published().filter(hidden_because="").exists()

    def prepare(self) -> None:
        self.offer("letter", ((letter.id, _describe(letter)) for letter in self.gm_view.press_on_show))

    def perform(self) -> str:
        actions.hide_press(*self.who, int(self.cleaned_data["letter"]), self.cleaned_data["reason"])
        return "The press is hidden."


class Reply(GMCommand):
    slug, title = "reply", "Answer a message"
    about = "Your reply is private, and is not in the log."
    even_if_seated = True
    details = "admin/desk/_conversation.html"

    message = forms.IntegerField(widget=forms.HiddenInput)
    text = text_field(
        "Reply", MESSAGE_LIMIT, required=False, hint="Leave it empty to mark this as dealt with."
    )

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return bool(gm_view.conversations)

    def prepare(self) -> None:
        wanted = self.data.get("message") or self.asked.get("message")
        self.conversation: Conversation | None = None
        for thread in self.gm_view.conversations:
            if not wanted or wanted in {str(message.id) for message in thread.received}:
                self.conversation, self.initial["message"] = thread, thread.latest.id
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
            actions.answer_message(*self.who, named, text)
            # One reply answers all that the GM had in front of them, and nothing that has come since.
            for earlier in self.conversation.unanswered:
                if earlier.id < named:
                    actions.answer_message(*self.who, earlier.id, "")
        return f"Replied to {self.conversation.name}." if text else "Marked as dealt with."


def _describe(letter: PublishedPress) -> str:
    where = "After the end" if letter.turn is None else f"Turn {letter.turn}"
    return f"{where}, {letter.author or 'anonymous'}: “{Truncator(letter.text[:200]).chars(100)}”"
