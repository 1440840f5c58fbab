"""What a failure to send a letter means: whose fault it is, and whether to try again."""

import re
import smtplib
from dataclasses import dataclass
from enum import Enum, auto

# The server is closing, or wants TLS or a sign-in (RFC 5321, 3207 and 4954).
SERVER_CODES = {421, 454, 530, 534, 535, 538}
TOO_BIG = 552
# Postfix and Exim refuse a sender only once they have heard the recipient. 5.1.7 and 5.1.8 are RFC 3463's.
SENDER_REFUSED = re.compile(
    rb"^5\.1\.[78] |(sender address|client host|helo command) rejected|sender verify failed"
    rb"|relay(ing| access)? (denied|not permitted)|authentication required",
    re.IGNORECASE,
)
# RFC 3463's codes for a mailbox or domain that does not exist or is closed. The rest may be our fault.
DEAD_ADDRESS = re.compile(r"5\.1\.([0-36]|10)|5\.2\.1|5\.4\.4")
STATUS = re.compile(r"[45]\.\d{1,3}\.\d{1,3}")


class Fault(Enum):
    SERVER = auto()
    """No letter could have gone: the server is down, or refuses our sign-in or sender."""
    TEMPORARY = auto()
    PERMANENT = auto()


@dataclass(frozen=True)
class Failure:
    fault: Fault
    description: str
    """Its sort and code. The server's own words are left out, since they may quote the letter."""
    is_bounce: bool = False
    """Whether no letter could reach that address."""


def connection_failure(error: Exception) -> Failure:
    return Failure(Fault.SERVER, _describe(error))


def letter_failure(error: Exception) -> Failure:
    fault = _fault(error)
    return Failure(fault, _describe(error), fault == Fault.PERMANENT and _is_bounce(error))


def _is_bounce(error: Exception) -> bool:
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    code, words = _reply(error)
    status = STATUS.match(words.decode("ascii", "replace"))
    return bool(DEAD_ADDRESS.fullmatch(status[0])) if status else code in (550, 551, 553)


def _fault(error: Exception) -> Fault:
    code, words = _reply(error)
    if code in SERVER_CODES or SENDER_REFUSED.search(words):
        return Fault.SERVER
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError) or code == TOO_BIG:
        return Fault.PERMANENT if code >= 500 else Fault.TEMPORARY
    if isinstance(error, OSError):  # All smtplib's errors are.
        return Fault.SERVER
    # Django raises ValueError for an address that no server would take.
    return Fault.PERMANENT if isinstance(error, ValueError) else Fault.TEMPORARY


def _reply(error: Exception) -> tuple[int, bytes]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(iter(error.recipients.values()))
    if isinstance(error, smtplib.SMTPResponseException):
        words = error.smtp_error
        return error.smtp_code, words.encode() if isinstance(words, str) else words
    return 0, b""


def _describe(error: Exception) -> str:
    code, _ = _reply(error)
    return f"{type(error).__name__} {code or ''}".strip()
