"""Emptying the IMAP mailbox in MAILBOX_URL. A message is deleted there only once it is stored here."""

import imaplib
import logging
import re
import ssl
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from imap_tools import BaseMailBox, ImapToolsError, MailBox, MailBoxStartTls, MailBoxUnencrypted

from nomicweb.inbound import actions
from nomicweb.inbound.message import MOST_BYTES
from nomicweb.inbound.models import MailboxState
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

logger = logging.getLogger(__name__)

TIMEOUT = 20
BATCH = 200
RETRY = timedelta(seconds=10)
GAP = timedelta(minutes=1)
"""Unread for longer than this, the mailbox is down."""
TELL_THE_OWNER = timedelta(minutes=5)
FAULTS = (OSError, EOFError, ValueError, imaplib.IMAP4.error, ImapToolsError)
ARRIVAL = re.compile(rb'INTERNALDATE " ?([^"]+)"')

_kept = threading.local()
"""The connection stays open between polls, since providers limit how often one may sign in."""


def poll() -> None:
    state, began = MailboxState.load(), timezone.now()
    if state.failed_at and timedelta() <= began - state.failed_at < RETRY:
        return
    try:
        is_empty = _fetch()
    except FAULTS as error:
        _note_failure(error)
        return
    if is_empty:
        began = min(began, timezone.now())
        if state.read_at and began - state.read_at > GAP:
            state.down_from, state.down_until = state.read_at, began
        state.read_at, state.failed_at, state.error, state.owner_told = began, None, "", False
        state.save()


def disconnect() -> None:
    if mailbox := vars(_kept).pop("mailbox", None):
        with suppress(*FAULTS):
            mailbox.client.shutdown()


def _fetch() -> bool:
    """Store what is there, and say whether that was all. A kept connection may just have been dropped."""
    if "mailbox" in vars(_kept):
        with suppress(*FAULTS):
            return _empty(_kept.mailbox)
        disconnect()
    _connect()
    return _empty(_kept.mailbox)


def _connect() -> None:
    url = urlsplit(settings.MAILBOX_URL)
    host = url.hostname or ""
    if url.scheme == "imap":
        _kept.mailbox = MailBoxUnencrypted(host, url.port or 143, TIMEOUT)
    else:
        kind, port = (MailBoxStartTls, 143) if url.scheme == "imap+tls" else (MailBox, 993)
        _kept.mailbox = kind(host, url.port or port, TIMEOUT, ssl_context=ssl.create_default_context())
    user, password = unquote(url.username or ""), unquote(url.password or "")
    sign_in = _kept.mailbox.login if (user + password).isascii() else _kept.mailbox.login_utf8
    sign_in(user, password, unquote(url.path).strip("/") or "INBOX")


def _empty(mailbox: BaseMailBox) -> bool:
    mailbox.client.noop()  # Some servers show nothing new until they are asked.
    small = mailbox.uids(f"UNDELETED NOT LARGER {MOST_BYTES}", charset=None)
    for uid in small[:BATCH]:
        if _store(mailbox, uid):
            mailbox.delete(uid)
    # Only its headers are stored, so it stays in the mailbox.
    for uid in mailbox.uids(f"UNDELETED UNFLAGGED LARGER {MOST_BYTES}", charset=None)[:BATCH]:
        if _store(mailbox, uid, is_cut=True):
            mailbox.flag(uid, r"\Flagged", True)
    return len(small) <= BATCH


def _store(mailbox: BaseMailBox, uid: str, *, is_cut: bool = False) -> bool:
    """imap-tools' own fetch gives neither the time of arrival nor the bytes as they came."""
    status, answer = mailbox.client.uid(
        "FETCH", uid, f"(INTERNALDATE BODY.PEEK[{'HEADER' if is_cut else ''}])"
    )
    if status != "OK":
        raise imaplib.IMAP4.error("A message could not be fetched.")
    raw = next((part[1] for part in answer if isinstance(part, tuple)), None)
    if raw is None:  # Another reader has just taken it.
        return False
    fields = b" ".join(part[0] if isinstance(part, tuple) else part for part in answer if part)
    found, now = ARRIVAL.search(fields), timezone.now()
    arrived_at = datetime.strptime(found[1].decode(), "%d-%b-%Y %H:%M:%S %z") if found else now
    actions.store(raw, min(arrived_at, now), is_cut=is_cut)
    return True


@transaction.atomic
def _note_failure(error: Exception) -> None:
    disconnect()
    state = MailboxState.load()  # Again, since the clock may have been put back while the server hung.
    if not state.failed_at:
        logger.warning("The mailbox cannot be read: %s", error)
    state.failed_at, state.error = timezone.now(), type(error).__name__
    if not state.owner_told and (not state.read_at or state.failed_at - state.read_at > TELL_THE_OWNER):
        state.owner_told = True
        body = (
            f"The mailbox in MAILBOX_URL cannot be read ({state.error}). No reply is lost, and nobody who "
            "plays by mail is fined for it. The server’s log says more."
        )
        outbox.send(
            Notice(user=owner, kind=Notice.Kind.GM, subject="The mailbox cannot be read", body=body)
            for owner in User.objects.filter(is_superuser=True, is_active=True)
        )
    state.save()
