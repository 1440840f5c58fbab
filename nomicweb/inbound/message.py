"""What a message's headers say: who sent it and when, what it answers, and whether a person wrote it."""

import email
import email.policy
import hashlib
import re
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime
from functools import cached_property

from nomicweb.inbound.body import Body, body_of
from nomicweb.notices.replies import SECRET

MOST_BYTES = 10 * 2**20
MOST_LINES = 200_000
MOST_PARTS = 50
MOST_HEADER_BYTES = 100_000
LONGEST_HEADER = 2000
FASTEST_CLOCK = timedelta(minutes=15)

RECIPIENTS = ("delivered-to", "x-original-to", "envelope-to", "to", "cc")
ROBOT_HEADERS = (
    "list-id",
    "list-post",
    "list-unsubscribe",
    "x-autoreply",
    "x-autorespond",
    "x-failed-recipients",
)
ROBOT_SENDER = re.compile(
    r"(mailer-daemon|postmaster|no-?reply|do-?not-?reply|owner-.*|.*-(request|bounces))([+@].*)?"
)
ROBOT_SUBJECT = re.compile(
    r"\W*(out of (the )?office|auto(matic|mated)?[ -]?(reply|response)|auto:)", re.IGNORECASE
)
BRACKETED = re.compile(r"<([^<>]*)>")
ADDRESS = re.compile(r"[^\s(),;@]+@[^\s(),;@]+")
PART = re.compile(rb"^content-type:\s*(?:multipart|message)/", re.IGNORECASE | re.MULTILINE)
END_OF_HEADERS = re.compile(rb"\r?\n\r?\n")


class Message:
    def __init__(self, raw: bytes, *, is_cut: bool = False) -> None:
        head = END_OF_HEADERS.split(raw[:MOST_HEADER_BYTES], 1)[0]
        self.is_cut = is_cut or len(head) == MOST_HEADER_BYTES or _is_too_big(raw)
        """Whether it is over a limit. If so, `raw` is only its headers."""
        self.raw = head if self.is_cut else raw
        self._head = BytesHeaderParser().parsebytes(head)

    def headers(self, name: str) -> list[str]:
        """As plain, unfolded text. The parsers of structured headers are slow or fail on malformed ones."""
        values = (str(value)[:LONGEST_HEADER] for key, value in self._head.raw_items() if key.lower() == name)
        readable = (value.encode("utf-8", "surrogateescape").decode("utf-8", "replace") for value in values)
        return [" ".join(value.replace("\0", "").split()) for value in readable]

    def header(self, name: str) -> str:
        return next(iter(self.headers(name)), "")

    @cached_property
    def parsed(self) -> EmailMessage:
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @cached_property
    def body(self) -> Body:
        return body_of(self.parsed)

    @cached_property
    def sender(self) -> str:
        """In lower case, and empty unless there is just one."""
        # Without their display names, which are often malformed.
        values = [(BRACKETED.findall(value) or [value])[-1] for value in self.headers("from")[:2]]
        found = [address for value in values for address in ADDRESS.findall(value[:300])]
        return found[0].lower()[:254] if len(set(found)) == 1 and found[0].isprintable() else ""

    @cached_property
    def secret(self) -> tuple[str, str]:
        """The key and the signature in the address that it was sent to, unchecked."""
        found = SECRET.search(" ".join(value for name in RECIPIENTS for value in self.headers(name)))
        return (found[1].lower(), found[2].lower()) if found else ("", "")

    @property
    def is_automatic(self) -> bool:
        """Whether it is from a robot or a list, which must get no answer (RFC 3834, section 2)."""
        return bool(
            self.header("auto-submitted").lower().partition(";")[0].strip() not in ("", "no")
            or self.header("precedence").lower() in ("bulk", "junk", "list", "auto_reply")
            or any(map(self.headers, ROBOT_HEADERS))
            or self.header("return-path").replace(" ", "") == "<>"
            or self.header("content-type").lower().startswith("multipart/report")
            or ROBOT_SENDER.fullmatch(self.sender)
            or ROBOT_SUBJECT.match(self.header("subject"))
        )

    @property
    def is_forged(self) -> bool:
        """Whether the server that took it in found that it did not come from its sender's domain."""
        return "dmarc=fail" in self.header("authentication-results").lower()

    def sent_at(self, arrived_at: datetime) -> datetime:
        """By its sender's clock, unless that is plainly wrong."""
        try:
            written = parsedate_to_datetime(self.header("date"))
            written = written.replace(tzinfo=written.tzinfo or UTC).astimezone(UTC)
        except (ValueError, OverflowError):
            return arrived_at
        return written if written <= arrived_at + FASTEST_CLOCK else arrived_at

    @property
    def digest(self) -> str:
        """Servers add headers on the way, and some mail programs use a Message-ID twice."""
        try:
            text = self.body.content
        except Exception:  # It must be stored all the same. Reading it will report the fault.
            text = hashlib.sha256(self.raw).hexdigest()
        parts = [self.sender, *self.secret, self.header("message-id") or self.header("date"), *text.split()]
        return hashlib.sha256(" ".join(parts).encode("utf-8", "replace")).hexdigest()


def _is_too_big(raw: bytes) -> bool:
    return len(raw) > MOST_BYTES or raw.count(b"\n") > MOST_LINES or len(PART.findall(raw)) > MOST_PARTS
