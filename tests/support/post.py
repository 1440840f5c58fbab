"""Reading the site's letters and answering them, as a player's mail program would."""

import email
import email.policy
import re
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid

import pytest
from django.core import mail
from django.utils import timezone

from games.lobby import actions as lobby
from games.mail import actions as postal
from nomicweb.inbound import actions as inbound
from nomicweb.notices.delivery import deliver_due
from tests.support import cast
from tests.support.mail import text_of

ORDERS = "orders@example.org"


def quotation(letter):
    quoted = "\n".join(f"> {line}".rstrip() for line in text_of(letter).splitlines())
    return f"On Tue, 29 Dec 2026 at 10:00, Nomicweb <{ORDERS}> wrote:\n{quoted}"


def reply_to(letter, words, *, quoting=True, at=None, **headers):
    """Further keywords are headers, with an underscore for each hyphen."""
    reply = EmailMessage()
    usual = {
        "From": letter["To"],
        "To": letter["Reply-To"],
        "Subject": f"Re: {letter['Subject']}",
        "Date": format_datetime(at or timezone.now()),
        "Message-ID": make_msgid(domain="example.com"),
        "In-Reply-To": letter["Message-ID"],
    }
    for name, value in (usual | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        reply[name] = value
    reply.set_content(f"{words}\n\n{quotation(letter)}" if quoting else words)
    return reply


def link_in(letter, part="by-mail"):
    return re.search(rf"http://[^/]+(\S*/{part}/\S+)", text_of(letter))[1]


class Post:
    """The site's mail both ways, in this process."""

    def to(self, name):
        """The letters so far to an address, or to one of the cast."""
        deliver_due()
        addresses = [name, f"{name.lower()}@example.com", f"{name.lower()}-account@example.com"]
        return [
            email.message_from_bytes(each.message().as_bytes(), policy=email.policy.default)
            for each in mail.outbox
            if each.to[0] in addresses
        ]

    def last(self, name, subject=""):
        return [letter for letter in self.to(name) if subject in letter["Subject"]][-1]

    def receive(self, message, arrived_at=None):
        """Gives the answers that it brought."""
        deliver_due()
        before = len(mail.outbox)
        inbound.store(
            message if isinstance(message, bytes) else message.as_bytes(), arrived_at or timezone.now()
        )
        inbound.read_new()
        deliver_due()
        new = [each.message() for each in mail.outbox[before:]]
        parsed = [email.message_from_bytes(each.as_bytes(), policy=email.policy.default) for each in new]
        return [letter for letter in parsed if letter["Auto-Submitted"] == "auto-replied"]

    def reply(self, letter, words, **how):
        """Answer a letter, or the last to one of the cast. Gives the answer's text, on one line."""
        letter = self.last(letter) if isinstance(letter, str) else letter
        answers = self.receive(reply_to(letter, words, **how))
        return " ".join(" ".join(map(text_of, answers)).split())

    def postal_game(self, kind="cottaging", size=6, **fields):
        """Ann plays it by mail, and the others have accounts."""
        game = cast.waiting(kind, size, **fields)
        seat = lobby.seat_player(game.pk, cast.gm(), "Ann")
        postal.give_address(game.pk, cast.gm(), seat.pk, "ann@example.com")
        self.reply("Ann", "Yes")
        for name in cast.NAMES[1:size]:
            lobby.join(game.pk, cast.account(name), name)
        return cast.fresh(game)


@pytest.fixture
def post(db, settings):
    settings.MAIL_ENABLED, settings.EMAIL_REPLY_TO, settings.EMAIL_CONNECTIONS = True, ORDERS, 1
    return Post()
