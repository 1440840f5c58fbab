"""Editing and publishing an issue, which is named by its day, and the owner's settings."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone

from games.core import markup, permissions, validation
from games.core.errors import Refused, Stale
from games.models import Article, Game, Issue, SiteSettings
from games.models.zine import ARTICLE_LIMIT, LETTER_LIMIT, SIGNATURE_LIMIT, TITLE_LIMIT
from games.subscribers import steps as subscribers
from games.zine import queries, steps
from games.zine.queries import PublicIssue
from games.zine.steps import LockedZine, lock_as_editor, lock_zine
from nomicweb import identity
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

MOST_ARTICLES = 50
MOST_CORRECTIONS = 20
LONGEST_WAIT = timedelta(days=3)
"""How long an issue that comes out by itself waits for the turns that are due in it."""
Kind = Article.Kind


def save_settings(owner: User, values: Mapping[str, Any], next_number: int | None = None) -> None:
    permissions.check_is_owner(owner)
    with lock_zine() as locked:
        if next_number is not None and next_number != locked.issue.number:
            highest = Issue.objects.exclude(pk=locked.issue.pk).order_by("number").last()
            if highest and next_number <= highest.number:
                raise Refused(f"Issue {highest.number} has been published. Choose a higher number.")
            locked.issue.number = next_number
            locked.save_issue()
        for name, value in values.items():
            setattr(locked.site, name, value)
        locked.site.save()
    identity.adopt(SiteSettings.load_identity())


def write_article(editor: User, day: str, draft: Article, seen: datetime | None = None) -> Article:
    """Add an editorial or an article, or with `draft.pk` replace the one that was saved at `seen`."""
    is_editorial = draft.kind == Kind.EDITORIAL
    title = validation.line(draft.title, "title", TITLE_LIMIT)
    byline = validation.line(draft.byline, "author’s name", SIGNATURE_LIMIT, required=False)
    text = validation.paragraphs(draft.text, draft.kind, ARTICLE_LIMIT)
    html = markup.render_document(text)
    with lock_as_editor(editor) as locked:
        articles = locked.named_issue(day).articles
        if same := articles.filter(kind=draft.kind, title=title, byline=byline, text=text).first():
            return same  # A double click.
        old = (articles.filter(kind=Kind.EDITORIAL) if is_editorial else articles.filter(pk=draft.pk)).first()
        if old and old.updated_at != seen:
            raise Stale(f"This {draft.kind} has been changed since you opened it.")
        if not old and articles.count() >= MOST_ARTICLES:
            raise Refused(f"The limit is {MOST_ARTICLES} articles in one issue.")
        article = old or Article(issue=locked.issue, kind=draft.kind)
        article.title, article.byline, article.text, article.html = title, byline, text, html
        article.updated_at = locked.now
        article.save()
        locked.mark_edited()
    return article


def delete_article(editor: User, day: str, article_id: int) -> None:
    with lock_as_editor(editor) as locked:
        locked.named_issue(day).articles.filter(pk=article_id).delete()
        locked.save_issue()


def put_before(editor: User, day: str, key: str, other: str) -> None:
    """Put one item of the contents just before another."""
    with lock_as_editor(editor) as locked:
        issue = locked.named_issue(day)
        order = list(map(queries.key_of, queries.gather_all(PublicIssue.of(issue))))
        if key == other or key not in order or other not in order:
            raise Stale("The contents have changed since you opened that page.")
        order.remove(key)
        order.insert(order.index(other), key)
        issue.order = order
        locked.mark_edited()


def set_waiting(editor: User, day: str, *, waits: bool) -> None:
    """Choose whether the open issue waits for an editor, or comes out by itself on its date."""
    with lock_as_editor(editor) as locked:
        issue = locked.named_issue(day)
        if not waits and issue.due_at <= locked.now:
            raise Refused("Its date has passed. Publish it when it is ready.")
        issue.waits = waits
        locked.save_issue()


def publish_issue(editor: User, day: str) -> Issue:
    with lock_as_editor(editor) as locked:
        issue = locked.named_issue(day)
        if not queries.gather_all(PublicIssue.of(issue)):
            raise Refused("There is nothing in the issue yet. Write an editorial, or wait for a report.")
        issue.is_edited = True
        steps.publish(locked)
    return issue


def add_correction(editor: User, day: str, text: str) -> None:
    """Mark a published issue with a dated correction. Its own words stay as they were."""
    text = validation.paragraphs(text, "correction", LETTER_LIMIT)
    html = markup.render(text)
    with lock_as_editor(editor) as locked:
        issue = Issue.objects.filter(day=day, part_count__gt=0).first()
        if issue is None:
            raise Refused("Only a published issue takes a correction.")
        corrections = issue.articles.filter(kind=Kind.CORRECTION)
        if corrections.filter(text=text).exists():
            return  # A double click.
        if corrections.count() >= MOST_CORRECTIONS:
            raise Refused(f"The limit is {MOST_CORRECTIONS} corrections to one issue.")
        correction = issue.articles.create(kind=Kind.CORRECTION, text=text, html=html, updated_at=locked.now)
        if issue.sent_at:
            subscribers.send_correction(correction)
        issue.updated_at = locked.now
        issue.save(update_fields=["updated_at"])


def publish_due_issues() -> None:
    """Publish what is due and waits for nobody. Each issue is a transaction, however many were missed."""
    while _has_work():
        with lock_zine() as locked:
            if not _do_next(locked):
                return


def _has_work() -> bool:
    last = Issue.objects.last()
    if last is None:
        # Only a stored issue can wait for its games.
        return len(queries.weeks_so_far()) > 1 or Game.objects.listed().filter(follows_calendar=True).exists()
    is_due = last.due_at <= timezone.now() and not (last.waits and last.editors_told)
    return is_due or Issue.objects.filter(part_count=0).exclude(pk=last.pk).exists()


def _do_next(locked: LockedZine) -> bool:
    issue = locked.issue
    if week := Issue.objects.filter(part_count=0).exclude(pk=issue.pk).last():
        steps.store_parts(week, PublicIssue.of(week), queries.gather_games(PublicIssue.of(week)))
        week.save()
        return True
    if locked.now < issue.due_at:
        return False
    until = min(issue.due_at + LONGEST_WAIT, locked.site.calendar.next_after(issue.due_at))
    if (
        not issue.waits
        and locked.now < until
        and queries.turns_awaited(PublicIssue.of(issue), until).exists()
    ):
        return False
    if issue.waits:
        _tell_editors(locked)
        return False
    # The turns that were due at its date were played just after it.
    has_games = Game.objects.listed().filter(follows_calendar=True, updated_at__gte=issue.due_at).exists()
    steps.publish(locked, as_at=None if has_games else issue.due_at)
    return True


def _tell_editors(locked: LockedZine) -> None:
    if not locked.issue.editors_told:
        locked.issue.editors_told = True
        locked.save_issue()
        subject = f"Issue {locked.issue.number} is due"
        body = "It waits for an editor to publish it, and goes on gathering reports until then."
        outbox.send(
            Notice(user=editor, kind=Notice.Kind.GM, subject=subject, body=body, path=reverse("editor:issue"))
            for editor in permissions.editors()
        )
