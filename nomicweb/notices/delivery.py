"""Emptying the outbox.

A notice is claimed by moving its next try into the future, and marked sent only once the server
has taken it. So two workers never both send it, and one that dies leaves it for the next.
"""

import logging
import time
from collections import deque
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from nomicweb.notices import bounces, presence
from nomicweb.notices.connections import Connections, Letters, Results
from nomicweb.notices.failures import Failure, Fault, letter_failure
from nomicweb.notices.mail import email_for, inserts_for
from nomicweb.notices.models import Notice
from nomicweb.players.addresses import unconfirmed_among

logger = logging.getLogger(__name__)

LETTERS_TO_A_CONNECTION = 8
"""In each batch. A receipt waits behind no more than these."""
SECONDS_A_RUN = 20
CLAIM = timedelta(minutes=2)
FIRST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=15)
# About a day of being told to try later. A server that is down is waited for without end.
MOST_REFUSALS = 100
BETWEEN_LIVE_LETTERS = timedelta(minutes=15)
NOT_MAILED_LIVE = (Notice.Kind.RECEIPT, Notice.Kind.REMINDER, Notice.Kind.TALK)


def due() -> QuerySet[Notice]:
    now = timezone.now()
    # No wait is that long, so the clock has been put back since it was set.
    is_due = Q(due_at__lte=now) | Q(due_at__gt=now + LONGEST_WAIT + CLAIM)
    return Notice.objects.filter(is_due, due_at__isnull=False)


def deliver_due() -> None:
    """Mail what is due, the most urgent first, until the outbox is empty or this run has had its time."""
    if not due().exists():
        return
    if not settings.MAIL_ENABLED:
        due().update(due_at=None)
        return
    stop = time.monotonic() + SECONDS_A_RUN
    with Connections() as connections:
        while connections.backends and time.monotonic() < stop and (batch := _claim()):
            _send(_sift(batch), connections)


def _claim() -> list[Notice]:
    size = LETTERS_TO_A_CONNECTION * settings.EMAIL_CONNECTIONS
    with transaction.atomic():
        first = due().select_for_update(skip_locked=True).order_by("priority", "due_at", "id")
        rows = Notice.objects.filter(pk__in=list(first.values_list("pk", flat=True)[:size]))
        rows.update(due_at=timezone.now() + CLAIM)
    return list(rows.select_related("user").order_by("priority", "id"))


def _sift(batch: list[Notice]) -> list[Notice]:
    """Drop the letters that are not wanted, put off those that may prove not to be, and give the rest."""
    paused = bounces.paused_among(notice.recipient for notice in batch)
    unconfirmed = unconfirmed_among(notice.user for notice in batch if notice.user)
    unwanted, put_off = [], []
    kept: list[Notice] = []
    for notice in batch:
        is_barred = notice.recipient in paused or notice.user_id in unconfirmed
        if not _wanted(notice) or (is_barred and notice.kind != Notice.Kind.ACCOUNT):
            unwanted.append(notice)
        elif presence.is_about_to_see(notice):
            put_off.append(notice)
        else:
            (unwanted if _is_too_soon(notice, kept) else kept).append(notice)
    _rows(unwanted).update(due_at=None)
    _rows(put_off).update(due_at=timezone.now() + presence.LOOK_AGAIN)
    return kept


def _wanted(notice: Notice) -> bool:
    user = notice.user
    if not notice.recipient or (user and (not user.is_active or notice.kind in user.muted_kinds)):
        return False
    return not (notice.is_live and notice.kind in NOT_MAILED_LIVE) and not presence.has_seen(notice)


def _is_too_soon(notice: Notice, going: list[Notice]) -> bool:
    if not notice.is_live:
        return False
    if any((other.user_id, other.topic) == (notice.user_id, notice.topic) for other in going):
        return True
    since = timezone.now() - BETWEEN_LIVE_LETTERS
    return Notice.objects.filter(user=notice.user, topic=notice.topic, sent_at__gt=since).exists()


def _send(notices: list[Notice], connections: Connections) -> None:
    letters: dict[str, Letters] = {notice.recipient: deque() for notice in notices}
    results: Results = {}
    try:
        inserts = inserts_for(notices)
    except Exception:  # One notice is at fault. Each reads its own, and only that one fails.
        inserts = None
    # To one reader a receipt goes first, and the rest as they were written: a report, then "your turn".
    for notice in sorted(notices, key=lambda each: (each.kind not in Notice.RECEIPTS, each.pk)):
        try:
            letters[notice.recipient].append((notice.pk, email_for(notice, inserts)))
        except Exception as error:
            logger.exception("Notice %s could not be made into a letter", notice.pk)
            results[notice.pk] = letter_failure(error)
    results |= connections.send(letters.values())
    sent = [notice for notice in notices if results[notice.pk] is None]
    _rows(sent).update(due_at=None, sent_at=timezone.now(), attempts=F("attempts") + 1, error="")
    # Account mail holds a link that would let a reader of the database into the account.
    _rows(notice for notice in sent if notice.kind == Notice.Kind.ACCOUNT).update(body="")
    for notice in notices:
        if failure := results[notice.pk]:
            _record(notice, failure)


def _record(notice: Notice, failure: Failure) -> None:
    """Put the letter off, or give it up."""
    now = timezone.now()
    attempts = notice.attempts + (failure.fault != Fault.SERVER)
    hopeless = failure.fault == Fault.PERMANENT or (
        failure.fault == Fault.TEMPORARY and attempts >= MOST_REFUSALS
    )
    # Waiting as long again as it has waited doubles the interval, with no count of tries.
    wait = min(max(now - notice.created_at, FIRST_WAIT), LONGEST_WAIT)
    _rows([notice]).update(
        due_at=None if hopeless else now + wait, attempts=attempts, error=failure.description
    )
    if failure.is_bounce:
        bounces.pause(notice.recipient)


def _rows(notices: Iterable[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])
