"""Whom a message is from, the limits on them, and how far the mail has been read."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile

from django.conf import settings
from django.db.models import Q, QuerySet

from nomicweb.inbound.handlers import HANDLERS, Correspondent
from nomicweb.inbound.models import IncomingMail
from nomicweb.notices.replies import is_signed, key_for
from nomicweb.players.addresses import unconfirmed_among
from nomicweb.players.models import User, users_at

MOST_AN_HOUR = 120
"""Replies from one address about one game."""
MOST_IN_VAIN = 10
"""Answers in a row, within a day, to replies that changed nothing."""
MOST_ANSWERS = 30
"""In a day, to the replies with one secret."""
MOST_ON_THE_DESK = 3
"""From one sender, for one reason."""

TOO_OFTEN = f"Your reply was not read. The limit is {MOST_AN_HOUR} replies an hour about one game."
LAST_ANSWER = (
    "So that two programs cannot write to each other for ever, the next replies like this one will get no "
    "answer today. They are still read. Your order page always shows what is on file."
)
TAG = re.compile(r"\+[^@]*(?=@)")


def correspondent_of(mail: IncomingMail) -> Correspondent | None:
    """None unless it has a secret of ours."""
    handler = HANDLERS.get(mail.reply_key[:1])
    return handler.by_key(mail.reply_key) if handler and is_signed(mail.reply_key, mail.signature) else None


def without_tag(address: str) -> str:
    return TAG.sub("", address.lower())


def is_same_mailbox(sender: str, address: str) -> bool:
    """Someone who reads at ann+games@ usually writes from ann@."""
    return sender in (address.lower(), without_tag(address))


def is_ours(sender: str) -> bool:
    return bool(sender) and without_tag(sender) == settings.EMAIL_REPLY_TO.lower()


def user_at(sender: str) -> User | None:
    """One who has agreed to our letters there."""
    users = list(users_at(sender).filter(is_active=True).order_by("pk"))
    unconfirmed = unconfirmed_among(users)
    return next((user for user in users if user.pk not in unconfirmed), None)


def has_written_too_often(mail: IncomingMail) -> bool:
    recent = _before(mail, timedelta(hours=1)).filter(sender=mail.sender, topic=mail.topic)
    return recent.filter(status=IncomingMail.Status.READ).count() >= MOST_AN_HOUR


def answers_left(mail: IncomingMail) -> int:
    """Counting the answer to this one. Once we fall silent, a robot that answers everything does too."""
    whose = Q(user=mail.user) if mail.user else Q(sender=mail.sender)
    answered = _before(mail, timedelta(days=1)).filter(whose, topic=mail.topic, is_answered=True)
    left = MOST_ANSWERS - answered.filter(reply_key=mail.reply_key, reason=mail.reason).count()
    if mail.changes:
        return left
    if mail.reason:
        return min(left, MOST_ON_THE_DESK - answered.filter(reason=mail.reason).count())
    latest = answered.filter(reason="").reverse().values_list("changes", flat=True)[:MOST_IN_VAIN]
    return min(left, MOST_IN_VAIN - len(list(takewhile(lambda changes: not changes, latest))))


def fills_the_desk(mail: IncomingMail) -> bool:
    alike = IncomingMail.objects.filter(sender=mail.sender, topic=mail.topic, reason=mail.reason)
    return alike.filter(status=IncomingMail.Status.UNPLACED).exclude(pk=mail.pk).count() >= MOST_ON_THE_DESK


def changed_by_later_mail(mail: IncomingMail) -> set[str]:
    """What messages that were sent after this one, but read before it, have done."""
    later = IncomingMail.objects.filter(user=mail.user, topic=mail.topic, sent_at__gt=mail.sent_at)
    return {change for changes in later.values_list("changes", flat=True) for change in changes}


def oldest_unread(kinds: str, first_numbers: Iterable[int]) -> datetime | None:
    """When the oldest stored reply arrived that is not yet dealt with, and whose key begins with those."""
    wanted = tuple(f"{key_for(kind, number)}-" for number in first_numbers for kind in kinds)
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.NEW).exclude(reply_key="")
    return next(
        (at for key, at in unread.values_list("reply_key", "arrived_at") if key.startswith(wanted)), None
    )


def _before(mail: IncomingMail, period: timedelta) -> QuerySet[IncomingMail]:
    return IncomingMail.objects.filter(arrived_at__gt=mail.arrived_at - period).exclude(pk=mail.pk)
