"""Emptying the outbox.

A notice is claimed by moving its next try into the future, and marked sent only once the server
has taken it. So two workers never both send it, and one that dies leaves it for the next.
"""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db.models import Q, QuerySet
from django.utils import timezone

from nomicweb.notices import presence
from nomicweb.notices.failures import Failure, Fault, connection_failure, letter_failure
from nomicweb.notices.mail import email_for, site_host
from nomicweb.notices.models import Notice

logger = logging.getLogger(__name__)

BATCH = 200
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
    return Notice.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + LONGEST_WAIT + CLAIM))


def deliver_due() -> None:
    """Mail what is due, oldest first, until the outbox is empty or this run has had its time."""
    if not due().exists():
        return
    if not settings.MAIL_ENABLED:
        due().update(due_at=None)
        return
    stop = time.monotonic() + SECONDS_A_RUN
    while time.monotonic() < stop:
        batch = list(due().select_related("user").order_by("due_at", "id")[:BATCH])
        if not batch:
            return
        _send_all(_sift(batch), stop)


def _sift(batch: list[Notice]) -> list[Notice]:
    """Drop the letters that are not wanted, put off those that may prove not to be, and give the rest."""
    unwanted = {notice.pk for notice in batch if not _wanted(notice)}
    put_off = {
        notice.pk for notice in batch if notice.pk not in unwanted and presence.is_about_to_see(notice)
    }
    Notice.objects.filter(pk__in=unwanted).update(due_at=None)
    Notice.objects.filter(pk__in=put_off).update(due_at=timezone.now() + presence.LOOK_AGAIN)
    return [notice for notice in batch if notice.pk not in unwanted and notice.pk not in put_off]


def _wanted(notice: Notice) -> bool:
    user = notice.user
    if not (user.is_active and (notice.address or user.email)) or notice.kind in user.muted_kinds:
        return False
    return not (notice.is_live and notice.kind in NOT_MAILED_LIVE) and not presence.has_seen(notice)


def _is_too_soon(notice: Notice) -> bool:
    since = timezone.now() - BETWEEN_LIVE_LETTERS
    return notice.is_live and notice.user.notices.filter(topic=notice.topic, sent_at__gt=since).exists()


def _send_all(notices: Sequence[Notice], stop: float) -> None:
    if not notices:
        return
    connection = mail.get_connection()
    try:
        _open(connection)
    except (OSError, ValueError) as error:
        logger.warning("No mail can be sent: %s", error)
        for notice in notices:
            if _claim(notice):
                _record(notice, connection_failure(error))
    else:
        for notice in notices:
            if _is_too_soon(notice):
                Notice.objects.filter(pk=notice.pk).update(due_at=None)
            elif time.monotonic() > stop or (_claim(notice) and not _send(notice, connection)):
                break
    finally:
        with suppress(OSError):
            connection.close()


def _open(connection: BaseEmailBackend) -> None:
    # Django has no setting for the name in EHLO. Its choice, the machine's own, is seldom a public one.
    vars(mail.DNS_NAME)["_fqdn"] = site_host()
    # A mistyped EMAIL_FROM raises here, where no letter is blamed for it.
    sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
    connection.open()


def _claim(notice: Notice) -> bool:
    unclaimed = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)
    return bool(unclaimed.update(due_at=timezone.now() + CLAIM))


def _send(notice: Notice, connection: BaseEmailBackend) -> bool:
    """Send one letter. After a failure the connection is in an unknown state, and is not used again."""
    try:
        connection.send_messages([email_for(notice)])
    except Exception as error:  # Whatever is wrong with one letter must not hold up the others.
        failure = letter_failure(error)
        logger.warning("Notice %s was not sent: %s", notice.pk, failure.description)
        _record(notice, failure)
        return False
    # Account mail holds a link that would let a reader of the database into the account.
    body = {"body": ""} if notice.kind == Notice.Kind.ACCOUNT else {}
    Notice.objects.filter(pk=notice.pk).update(
        due_at=None, sent_at=timezone.now(), attempts=notice.attempts + 1, error="", **body
    )
    return True


def _record(notice: Notice, failure: Failure) -> None:
    """Put the letter off, or give it up."""
    now = timezone.now()
    attempts = notice.attempts + (failure.fault != Fault.SERVER)
    hopeless = failure.fault == Fault.PERMANENT or (
        failure.fault == Fault.TEMPORARY and attempts >= MOST_REFUSALS
    )
    # Waiting as long again as it has waited doubles the interval, with no count of tries.
    wait = min(max(now - notice.created_at, FIRST_WAIT), LONGEST_WAIT)
    Notice.objects.filter(pk=notice.pk).update(
        due_at=None if hopeless else now + wait, attempts=attempts, error=failure.description
    )
