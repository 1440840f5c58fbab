"""A notice as a letter in text and HTML, and the link in it that stops more of its kind."""

import re
import unicodedata
from collections.abc import Sequence
from email.charset import QP, Charset
from email.policy import Compat32
from email.utils import format_datetime
from ipaddress import ip_address
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from nomicweb import identity
from nomicweb.notices import enclosures, replies
from nomicweb.notices.models import Notice, with_texts
from nomicweb.notices.typesetting import as_html, as_text

LONGEST_SUBJECT = 200
UNSUBSCRIBE_SALT = "nomicweb.notices.unsubscribe"
MESSAGE_ID = re.compile(r"<([0-9]{1,18})\.[0-9]{20}(?=@)")
QUOTED_UTF8 = Charset("utf-8")
QUOTED_UTF8.body_encoding = QP


class NoticeEmail(EmailMultiAlternatives):
    def message(self, **kwargs: Any) -> Any:
        if not all(str(part).isascii() for part in (self.body, *(each[0] for each in self.alternatives))):
            # Django would send 8-bit text, without asking whether the server takes it.
            self.encoding = QUOTED_UTF8
        # By default a long List-Unsubscribe is folded onto a line of its own, where mail clients
        # miss it. RFC 5322 allows lines of 998.
        message = super().message(**kwargs)
        message.policy = Compat32(max_line_length=998)
        return message


class Inserts(NamedTuple):
    """What the letters of a batch have besides their notices, read together."""

    markup: dict[str, str]
    slips: dict[int, replies.Slip]


def inserts_for(notices: Sequence[Notice]) -> Inserts:
    references = [notice.enclosure for notice in with_texts(notices)]
    return Inserts(enclosures.read_html(references), replies.slips_for(notices))


def email_for(notice: Notice, inserts: Inserts | None = None) -> NoticeEmail:
    markup, slips = inserts or inserts_for([notice])
    slip = slips.get(notice.pk, replies.Slip())
    subject, headers = one_line(notice.subject), _headers(notice)
    texts = [notice.body if notice.text.strip() else subject, notice.enclosed, notice.postscript, slip.text]
    link, label = slip.link or (notice.path and settings.SITE_URL + notice.path), slip.link_label
    if slip.in_place_of and slip.in_place_of in notice.body + notice.postscript:
        texts = [text.replace(slip.in_place_of, slip.link) for text in texts]
        link, label = settings.SITE_URL + notice.path, ""
    html = [as_html(text, settings.SITE_URL) for text in texts]
    if notice.enclosure in markup:
        html[1] = SafeString(markup[notice.enclosure])
    stop = re.search(r"<(http[^>]+)>", headers.get("List-Unsubscribe", ""))
    context = {
        "subject": subject,
        "site_name": identity.current().name,
        "name": slip.name or (notice.user.username if notice.user and not notice.user.is_guest else ""),
        "link": link,
        "link_label": label,
        "last_line": replies.LAST_LINE if "Reply-To" in headers else "",
        "stop_link": stop and stop[1],
        "kind": notice.get_kind_display() if notice.user else "",
    }
    parts = [as_text(text.strip("\n")) for text in texts if text.strip()]
    body = render_to_string("notices/letter.txt", context | {"parts": parts})
    letter = NoticeEmail(subject, body, identity.sender(), to=[notice.recipient], headers=headers)
    letter.attach_alternative(render_to_string("notices/letter.html", context | {"parts": html}), "text/html")
    return letter


def _headers(notice: Notice) -> dict[str, str]:
    headers = {
        "Date": format_datetime(notice.created_at),
        "Message-ID": message_id(notice),
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",  # Exchange heeds only this.
    }
    if notice.topic:
        # Every letter on a topic follows one that was never sent, so that mail programs thread them.
        headers["In-Reply-To"] = headers["References"] = f"<{notice.topic.replace(':', '.')}@{site_host()}>"
    if notice.reply_key and settings.EMAIL_REPLY_TO:
        headers["Reply-To"] = replies.reply_address(notice.reply_key)
    if notice.priority == Notice.Priority.BULK:
        headers["Precedence"] = "bulk"
    if notice.user_id and notice.kind not in Notice.ALWAYS_SENT:
        link = settings.SITE_URL + unsubscribe_path(notice.user_id, notice.kind)
        headers |= {"List-Unsubscribe": f"<{link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return headers | dict(notice.headers)


def message_id(notice: Notice) -> str:
    """The same on every try, so that a mailbox can drop a copy sent twice around a crash."""
    return f"<{notice.pk}.{notice.created_at:%Y%m%d%H%M%S%f}@{site_host()}>"


def notices_named_in(text: str) -> list[Notice]:
    """Those whose Message-IDs the text has. Their microseconds make them hard to guess."""
    named = {found[0]: int(found[1]) for found in islice(MESSAGE_ID.finditer(text), 10)}
    notices = Notice.objects.filter(pk__in=named.values())
    return [notice for notice in notices if message_id(notice).partition("@")[0] in named]


def one_line(text: str) -> str:
    """Text that is safe in a header, whatever a player typed into it."""
    plain = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)
    # A mail reader would decode "=?charset?...?=" into text that nobody checked.
    return " ".join(plain.split()).replace("=?", "= ?")[:LONGEST_SUBJECT]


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
