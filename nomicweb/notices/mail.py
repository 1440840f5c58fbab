"""A notice as a piece of plain-text mail, and the link in it that stops more of its kind."""

import textwrap
import unicodedata
from email.charset import QP, Charset
from email.policy import Compat32
from email.utils import format_datetime
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse

from nomicweb.notices.models import Notice

LONGEST_SUBJECT = 200
UNSUBSCRIBE_SALT = "nomicweb.notices.unsubscribe"
QUOTED_UTF8 = Charset("utf-8")
QUOTED_UTF8.body_encoding = QP


class NoticeEmail(EmailMessage):
    def message(self, **kwargs: Any) -> Any:
        if not self.body.isascii():
            # Django would send 8-bit text, without asking whether the server takes it.
            self.encoding = QUOTED_UTF8
        # By default a long List-Unsubscribe is folded onto a line of its own, where mail clients
        # miss it. RFC 5322 allows lines of 998.
        message = super().message(**kwargs)
        message.policy = Compat32(max_line_length=998)
        return message


def email_for(notice: Notice) -> NoticeEmail:
    headers = {
        "Date": format_datetime(notice.created_at),
        # The same on every try, so that a mailbox can drop a copy sent twice around a crash.
        "Message-ID": f"<{notice.pk}.{notice.created_at:%Y%m%d%H%M%S%f}@{site_host()}>",
        "Auto-Submitted": "auto-generated",
    }
    parts = [f"Dear {notice.user.username},", notice.text.strip() or notice.subject]
    if notice.path:
        parts.append(settings.SITE_URL + notice.path)
    footer = "-- \nNomicweb"
    if notice.kind != Notice.Kind.ACCOUNT:
        link = settings.SITE_URL + unsubscribe_path(notice.user_id, notice.kind)
        headers |= {"List-Unsubscribe": f"<{link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
        footer += f"\nTo stop this kind of mail ({notice.get_kind_display()}):\n{link}"
    body = "\n\n".join([*map(_wrapped, parts), footer]) + "\n"
    return NoticeEmail(
        one_line(notice.subject), body, to=[notice.address or notice.user.email], headers=headers
    )


def one_line(text: str) -> str:
    """Text that is safe in a header, whatever a player typed into it."""
    plain = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    # A mail reader would decode "=?charset?...?=" into text that nobody checked.
    return " ".join(plain.split()).replace("=?", "= ?")[:LONGEST_SUBJECT]


def _wrapped(text: str) -> str:
    """Fold long prose, and leave links and the columns of a report alone."""
    return "\n".join(line if "   " in line else _folded(line) for line in text.splitlines())


def _folded(line: str) -> str:
    # A quotation stays one, so that press cannot pass for the host's own words.
    indent = "> " if line.startswith("> ") else ""
    return textwrap.fill(line, 76, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def site_host() -> str:
    """The site's host as SMTP writes it: a name in ASCII, or an address in brackets (RFC 5321, 4.1.3)."""
    host = urlsplit(settings.SITE_URL).hostname or "localhost"
    try:
        return f"[IPv6:{host}]" if ip_address(host).version == 6 else f"[{host}]"
    except ValueError:
        return host.encode("idna").decode()


def unsubscribe_path(user_id: int, kind: str) -> str:
    key = signing.Signer(salt=UNSUBSCRIBE_SALT, sep=".").sign(f"{user_id}.{kind}")
    return reverse("notices:unsubscribe", args=[key])


def read_unsubscribe_key(key: str) -> tuple[int, Notice.Kind]:
    """The account and the kind that a link names. Raises BadSignature if we did not make it."""
    user_id, kind = signing.Signer(salt=UNSUBSCRIBE_SALT, sep=".").unsign(key).split(".")
    return int(user_id), Notice.Kind(kind)
