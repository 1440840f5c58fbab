"""The zine's lock, and publishing the open issue."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from msgspec import structs

from games.core import permissions
from games.core.errors import Stale
from games.models import Issue, IssuePart, SiteSettings
from games.schedule import DAY, ON_TIME
from games.subscribers import steps as subscribers
from games.zine import queries, sections
from games.zine.queries import Gathered, PublicIssue
from nomicweb.players.models import User

OVERLAP = timedelta(minutes=5)
"""A report is dated before it is committed, so each issue looks back this far for what the last missed."""


class LockedZine:
    """The site's settings and the open issue, while the zine's lock is held."""

    def __init__(self, site: SiteSettings, issue: Issue) -> None:
        self.site, self.issue, self.now = site, issue, timezone.now()

    def named_issue(self, day: str) -> Issue:
        """The open issue, if that is the one whose address a page had."""
        if day != self.issue.day.isoformat():
            raise Stale(f"That issue has been published. The next is issue {self.issue.number}.")
        return self.issue

    def mark_edited(self) -> None:
        """From an editor's first change the issue waits for them, so that nothing half-written goes out."""
        if not self.issue.is_edited:
            self.issue.is_edited = self.issue.waits = True
        self.save_issue()

    def set_date(self, due_at: datetime) -> None:
        calendar = self.site.calendar
        self.issue.due_at, self.issue.last_day, self.issue.zone = (
            due_at,
            calendar.day_of(due_at),
            calendar.zone,
        )
        self.save_issue()

    def save_issue(self) -> None:
        self.issue.updated_at = self.now
        self.issue.save()


@contextmanager
def lock_zine() -> Iterator[LockedZine]:
    """Take it before any game's lock, never after."""
    with transaction.atomic():
        site = SiteSettings.lock()
        issue = Issue.objects.last() or Issue.objects.bulk_create(queries.weeks_so_far())[-1]
        yield LockedZine(site, issue)


@contextmanager
def lock_as_editor(editor: User) -> Iterator[LockedZine]:
    permissions.check_is_editor(editor)
    with lock_zine() as locked:
        yield locked


def publish(locked: LockedZine, as_at: datetime | None = None) -> None:
    """Publish the open issue as it stands, or as it stood at a time past, and open the next."""
    issue, calendar, closed_at = locked.issue, locked.site.calendar, as_at or locked.now
    open_issue = structs.replace(PublicIssue.of(issue), published_at=as_at)
    gathered = queries.gather_all(open_issue)
    store_parts(issue, open_issue, gathered)
    overlap_from = max(closed_at - OVERLAP, issue.gathers_from)
    printed = [
        each.key for pieces in gathered.values() for each in pieces if each.at and each.at >= overlap_from
    ]
    # Waiting a moment past midnight for its games does not make it the next day's.
    is_on_time = issue.due_at <= closed_at <= issue.due_at + ON_TIME
    last_day = calendar.day_of(issue.due_at if is_on_time else closed_at)
    locked.issue = Issue(
        number=issue.number + 1,
        day=max(last_day, issue.day) + DAY,
        gathers_from=overlap_from,
        already_printed=printed
        + (issue.already_printed if overlap_from < issue.gathers_from + OVERLAP else []),
        waits=locked.site.issues_wait,
    )
    # An issue that comes out a little early has used up its date.
    locked.set_date(
        calendar.deadline(closed_at) if closed_at < issue.due_at else calendar.next_after(closed_at)
    )
    issue.published_at, issue.last_day, issue.updated_at = closed_at, last_day, locked.now
    issue.already_printed = issue.order = []
    if gathered and settings.MAIL_ENABLED:
        issue.sent_at = locked.now
        subscribers.send_issue(issue)
    issue.save()


def store_parts(row: Issue, issue: PublicIssue, gathered: Gathered) -> None:
    """Fix an issue's contents. The caller saves the row."""
    parts, waiting = queries.divide(gathered), sections.waiting_now(issue)
    for part in parts:
        sections.fix(issue, part)
        part.waiting = waiting
    IssuePart.objects.bulk_create(
        IssuePart(issue=row, number=number, contents=msgspec.json.encode(part).decode())
        for number, part in enumerate(parts, 1)
    )
    row.part_count = len(parts)
