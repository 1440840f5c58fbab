"""Emptying the outbox.

A notice is claimed by moving its next try into the future, and marked sent only once the server
has taken it. So two workers never both send it, and one that dies leaves it for the next.
"""

import logging
import smtplib
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from nomicweb.notices.mail import letter_for
from nomicweb.notices.models import Notice

logger = logging.getLogger(__name__)

BATCH = 200
SECONDS_A_RUN = 20
CLAIM = timedelta(minutes=2)
FIRST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=15)
# About a day of tries. Only a letter that is refused outright is ever given up; a dead server is waited for.
MOST_REFUSALS = 100


def due() -> QuerySet[Notice]:
    return Notice.objects.filter(due_at__lte=timezone.now())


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
        _send_all(_drop_unwanted(batch), stop)


def _drop_unwanted(batch: list[Notice]) -> list[Notice]:
    unwanted = {notice.pk for notice in batch if not _wanted(notice)}
    Notice.objects.filter(pk__in=unwanted).update(due_at=None)
    return [notice for notice in batch if notice.pk not in unwanted]


def _wanted(notice: Notice) -> bool:
    user = notice.user
    return bool(user.is_active and (notice.address or user.email) and notice.kind not in user.muted_kinds)


def _send_all(notices: Sequence[Notice], stop: float) -> None:
    if not notices:
        return
    connection = mail.get_connection()
    try:
        connection.open()
    except OSError as error:
        logger.warning("The mail server cannot be reached: %s", error)
        for notice in notices:
            if _claim(notice):
                _put_off(notice, error)
    else:
        for notice in notices:
            if time.monotonic() > stop or (_claim(notice) and not _send(notice, connection)):
                break
    finally:
        with suppress(OSError):
            connection.close()


def _claim(notice: Notice) -> bool:
    unclaimed = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)
    return bool(unclaimed.update(due_at=timezone.now() + CLAIM))


def _send(notice: Notice, connection: BaseEmailBackend) -> bool:
    """Send one letter. After a failure the connection is in an unknown state, and is not used again."""
    try:
        connection.send_messages([letter_for(notice)])
    except Exception as error:  # Whatever is wrong with one letter must not hold up the others.
        logger.warning("Notice %s was not sent: %s", notice.pk, _describe(error))
        _put_off(notice, error)
        return False
    # Account mail holds a link that would let a reader of the database into the account.
    body = {"body": ""} if notice.kind == Notice.Kind.ACCOUNT else {}
    Notice.objects.filter(pk=notice.pk).update(
        due_at=None, sent_at=timezone.now(), attempts=notice.attempts + 1, error="", **body
    )
    return True


def _put_off(notice: Notice, error: Exception) -> None:
    wait = min(FIRST_WAIT * 2 ** min(notice.attempts, 10), LONGEST_WAIT)
    refused = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError | ValueError)
    hopeless = refused and notice.attempts + 1 >= MOST_REFUSALS
    Notice.objects.filter(pk=notice.pk).update(
        due_at=None if hopeless else timezone.now() + wait,
        attempts=notice.attempts + 1,
        error=_describe(error),
    )


def _describe(error: Exception) -> str:
    """The sort of failure. The server's own words are left out, since they may quote the letter."""
    return f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
