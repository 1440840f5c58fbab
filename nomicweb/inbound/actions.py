"""Storing a message, and later dealing with it once. Storing needs nothing of the site but its database."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from nomicweb.inbound import queries
from nomicweb.inbound.body import MOST_CHARACTERS
from nomicweb.inbound.bounces import dead_addresses
from nomicweb.inbound.handlers import HANDLERS, Correspondent, Result, TryAgain
from nomicweb.inbound.message import MOST_BYTES, Message
from nomicweb.inbound.models import IncomingMail
from nomicweb.inbound.quoting import own_words
from nomicweb.notices import bounces, outbox
from nomicweb.notices.mail import notices_named_in
from nomicweb.notices.models import Notice

logger = logging.getLogger(__name__)

Status, Reason = IncomingMail.Status, IncomingMail.Reason
BATCH = 200
MOST_KEPT = 100_000
KEEP = timedelta(days=30)

TOO_BIG = (
    f"Your reply was not read, since it is too big. The limits are {MOST_BYTES // 2**20} MB, and "
    f"{MOST_CHARACTERS:,} characters of text. Send it again with no attachment and less quoted."
)
WRONG_SENDER = (
    "An answer to one of your letters was not read, since it did not come from this address. "
    "If it was yours, send it again from here."
)
NO_SECRET = (
    "Your message was not read. Only a reply to a letter about a game counts, since the address that it "
    "goes to says which seat and turn it is for."
)
UNREADABLE = "Your reply could not be read, so nothing in it counts. Try it again as plain text."


def store(raw: bytes, arrived_at: datetime, *, is_cut: bool = False) -> None:
    """Keep a message, unless it is here already."""
    message = Message(raw, is_cut=is_cut)
    key, signature = message.secret
    fields = {
        "raw": message.raw,
        "is_cut": message.is_cut,
        "sender": message.sender,
        "reply_key": key,
        "signature": signature,
        "arrived_at": arrived_at,
        "sent_at": message.sent_at(arrived_at),
    }
    IncomingMail.objects.get_or_create(digest=message.digest, defaults=fields)


def read_new() -> None:
    """Deal with what has been stored, in the order of its arrival."""
    for pk in list(IncomingMail.objects.filter(status=Status.NEW).values_list("pk", flat=True)[:BATCH]):
        try:
            _read_once(pk)
        except TryAgain:
            continue
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Incoming mail %s is set aside", pk)
            IncomingMail.objects.filter(pk=pk).update(status=Status.UNPLACED, reason=Reason.UNREADABLE)


def _read_once(pk: int) -> None:
    with transaction.atomic():
        mail = (
            IncomingMail.objects.select_for_update(skip_locked=True).filter(pk=pk, status=Status.NEW).first()
        )
        if mail:
            _settle(mail, _result(mail))


def read_as_if_from_its_reader(mail: IncomingMail, correspondent: Correspondent) -> None:
    """For a GM who knows that a reply from another address is the player's. Call it in a transaction."""
    _settle(mail, _take(mail, Message(bytes(mail.raw), is_cut=mail.is_cut), correspondent))


def _result(mail: IncomingMail) -> Result:
    message = Message(bytes(mail.raw), is_cut=mail.is_cut)
    correspondent = queries.correspondent_of(mail)
    if correspondent:
        mail.user, mail.topic = correspondent.user, correspondent.topic
    if message.is_automatic or queries.is_ours(mail.sender):
        for address in dead_addresses(message, correspondent.address if correspondent else ""):
            bounces.pause(address)
        return Result(problem=Reason.AUTOMATIC)
    if correspondent is None:
        return _without_a_secret(mail, message)
    if not correspondent.address:
        return Result(problem=Reason.NO_SEAT)
    if message.is_forged or not queries.is_same_mailbox(mail.sender, correspondent.address):
        # It is the player who is told, and not the sender.
        return Result(correspondent.refusal(WRONG_SENDER), problem=Reason.WRONG_SENDER)
    if queries.has_written_too_often(mail):
        return Result(correspondent.refusal(queries.TOO_OFTEN), problem=Reason.TOO_MANY)
    bounces.resume(correspondent.address)
    return _take(mail, message, correspondent)


def _take(mail: IncomingMail, message: Message, correspondent: Correspondent) -> Result:
    # Whatever its sender's clock says, it was written after the letter that it answers.
    answered = notices_named_in(message.header("in-reply-to"))
    mail.sent_at = max([mail.sent_at, *(notice.created_at for notice in answered)])
    try:
        with transaction.atomic():
            if message.is_cut or len(message.body.content) > MOST_CHARACTERS:
                return Result(correspondent.refusal(TOO_BIG))
            return correspondent.take(mail, own_words(message.body.text, f"Dear {correspondent.name},"))
    except (TryAgain, OperationalError, InterfaceError):
        raise
    except Exception:  # Its sender is told, and nothing that it did is kept.
        logger.exception("%s could not be read", mail)
        return Result(correspondent.refusal(UNREADABLE), problem=Reason.UNREADABLE)


def _without_a_secret(mail: IncomingMail, message: Message) -> Result:
    """A player is told how to write, and a stranger nothing."""
    mail.user = user = None if message.is_forged else queries.user_at(mail.sender)
    if user is None:
        return Result(problem=Reason.NO_SECRET)
    answer: Notice | None = Notice(
        user=user, kind=Notice.Kind.ANSWER, subject="Your message was not read", body=NO_SECRET
    )
    for handler in dict.fromkeys(HANDLERS.values()):
        if correspondent := handler.by_user(user):
            mail.topic, answer = correspondent.topic, correspondent.refusal(NO_SECRET)
    return Result(answer, problem=Reason.NO_SECRET)


def _settle(mail: IncomingMail, result: Result) -> None:
    mail.changes, problem = result.changes, result.problem
    mail.reason = problem or ""
    if answer := result.answer:
        left = queries.answers_left(mail)
        if left == 1:
            answer.postscript = f"{answer.postscript}\n\n{queries.LAST_ANSWER}".lstrip()
        if left > 0:
            answer.headers = {"Auto-Submitted": "auto-replied"}
            outbox.send([answer])
        elif not result.changes:
            mail.reason = problem = problem or Reason.UNANSWERED
        mail.is_answered = left > 0
    if problem is None:
        mail.status, mail.raw = Status.READ, b""
    elif problem == Reason.AUTOMATIC or queries.fills_the_desk(mail):
        mail.status = Status.IGNORED
    else:
        mail.status = Status.UNPLACED
    if problem != Reason.WRONG_SENDER:  # No other is read again, and spam must not fill the disk.
        mail.raw = bytes(mail.raw)[:MOST_KEPT]
    mail.save()


def prune() -> None:
    old = IncomingMail.objects.filter(arrived_at__lt=timezone.now() - KEEP).exclude(status=Status.NEW)
    old.delete()
