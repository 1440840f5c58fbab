"""Which address a bounce says is dead. Anyone can write a bounce, so it must show that we wrote there."""

import re

from nomicweb.inbound.message import Message
from nomicweb.notices.failures import DEAD_ADDRESS
from nomicweb.notices.mail import notices_named_in

FIELD = re.compile(
    r"^(action|status|final-recipient): *(?:rfc822; *)?<?([^\s>]+)", re.IGNORECASE | re.MULTILINE
)
UNEXPLAINED = ("5.0.0", "5.5.0")


def dead_addresses(message: Message, answered: str) -> set[str]:
    """`answered` is the address of the letter whose secret the message has, if any.

    A delay, a full mailbox and a refusal as spam are no reason to stop writing (RFC 3464 and 3463).
    """
    text = message.raw.decode("ascii", "replace")
    fields = [(name.lower(), value.lower()) for name, value in FIELD.findall(text)]
    statuses = [value for name, value in fields if name == "status"]
    is_dead = any(DEAD_ADDRESS.fullmatch(status) or status in UNEXPLAINED for status in statuses)
    has_failed = ("action", "failed") in fields and is_dead
    if not (has_failed or (message.header("x-failed-recipients") and not statuses)):
        return set()
    # A notice's recipient is its account's present address, which may have replaced the one that failed.
    recipients = (notice.recipient for notice in notices_named_in(text) if notice.sent_at)
    named = {address for address in recipients if address.lower() in text.lower()}
    return named or ({answered} if ("final-recipient", answered.lower()) in fields else set())
