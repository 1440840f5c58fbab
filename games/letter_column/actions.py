"""Writing to the editor, and choosing, answering, discarding and hiding letters."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.core import markup, validation
from games.core.errors import Refused, Stale
from games.models import Issue, ReaderLetter, SiteSettings
from games.models.zine import LETTER_LIMIT, SIGNATURE_LIMIT
from games.zine.steps import lock_as_editor
from nomicweb.players.models import User

MOST_UNSIGNED_IN = 200
MOST_FROM_ONE = 10
"""Letters that no editor has yet chosen or discarded."""
MOST_IN_AN_ISSUE = 100


def write_letter(user: User | None, signature: str, text: str) -> ReaderLetter:
    """Anyone may write, since most subscribers have no account."""
    letter = _filled(ReaderLetter(user=user, created_at=timezone.now()), signature, text, "")
    with transaction.atomic():
        SiteSettings.lock()
        theirs = ReaderLetter.objects.filter(user=user, issue=None)
        if same := theirs.filter(signature=letter.signature, text=letter.text).first():
            return same  # A double click.
        if user and theirs.count() >= MOST_FROM_ONE:
            raise Refused(f"The limit is {MOST_FROM_ONE} letters of yours waiting for the editor.")
        if not user and theirs.count() >= MOST_UNSIGNED_IN:
            raise Refused("The editor’s postbag is full. Sign in to send this, or try again in a few days.")
        letter.save()
    return letter


def print_letter(editor: User, day: str, draft: ReaderLetter, seen: datetime | None = None) -> ReaderLetter:
    """Put a letter in the open issue, as the editor has cut and answered it.

    With no `draft.pk` it is one that came by post. Otherwise it replaces the one that was saved at `seen`.
    """
    new = _filled(ReaderLetter(pk=draft.pk), draft.signature, draft.text, draft.answer)
    with lock_as_editor(editor) as locked:
        letters = locked.named_issue(day).letters
        if same := letters.filter(signature=new.signature, text=new.text, answer=new.answer).first():
            return same  # A double click.
        old = ReaderLetter.objects.filter(pk=draft.pk).first()
        if old and old.issue not in (None, locked.issue):
            raise Refused(f"That letter has been printed in issue {old.issue.number}.")
        if old and old.updated_at != seen:
            raise Stale("This letter has been changed since you opened it.")
        if letters.exclude(pk=draft.pk).count() >= MOST_IN_AN_ISSUE:
            raise Refused(f"The limit is {MOST_IN_AN_ISSUE} letters in one issue.")
        new.user, new.created_at = (old.user, old.created_at) if old else (None, locked.now)
        new.issue = locked.issue
        new.save()
        locked.mark_edited()
    return new


def hold_back(editor: User, day: str, letter_id: int) -> None:
    """Take a letter out of the open issue, and keep it with its answer for another."""
    with lock_as_editor(editor) as locked:
        locked.named_issue(day).letters.filter(pk=letter_id).update(issue=None)
        locked.save_issue()


def discard(editor: User, letter_ids: list[int]) -> int:
    with lock_as_editor(editor):
        return ReaderLetter.objects.filter(pk__in=letter_ids, issue=None).delete()[0]


def hide(editor: User, letter_id: int, reason: str) -> None:
    """Take a printed letter off the site, leaving a mark where it stood."""
    with lock_as_editor(editor) as locked:
        printed = ReaderLetter.objects.filter(pk=letter_id, issue__published_at__isnull=False)
        printed.filter(hidden_because="").update(hidden_because=validation.reason(reason))
        Issue.objects.filter(pk__in=printed.values("issue")).update(updated_at=locked.now)


def _filled(letter: ReaderLetter, signature: str, text: str, answer: str) -> ReaderLetter:
    letter.signature = validation.line(signature, "name", SIGNATURE_LIMIT)
    letter.text = validation.paragraphs(text, "letter", LETTER_LIMIT)
    letter.answer = validation.paragraphs(answer, "answer", LETTER_LIMIT, required=False)
    letter.html, letter.answer_html = markup.render(letter.text), markup.render(letter.answer)
    letter.updated_at = timezone.now()
    return letter
