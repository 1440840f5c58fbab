"""Two games played by mail alone, through the real site, Dovecot, and SMTP with TLS and a sign-in."""

import email
import email.policy
import subprocess
import sys

import pytest

from games.lobby import actions as lobby
from games.mail import actions
from games.models import Order
from tests.support import cast
from tests.support.mail import text_of
from tests.support.mail_servers import Dovecot, SecureMailServer
from tests.support.post import ORDERS, quotation, reply_to
from tests.support.site import skip_if_missing

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def servers():
    with skip_if_missing(), Dovecot() as imap, SecureMailServer(imap.certificate) as smtp:
        yield imap, smtp


@pytest.fixture
def site_environment(servers):
    imap, smtp = servers
    return {
        "EMAIL_URL": smtp.url,
        "EMAIL_REPLY_TO": ORDERS,
        "MAILBOX_URL": imap.url,
        "SSL_CERT_FILE": imap.certificate,
    }


def answer_to(letter):
    """What a player who does just as each letter says would write."""
    text = text_of(letter)
    if "will you play" in letter["Subject"]:
        return reply_to(letter, "Yes")
    if "such as:" not in text or letter["Auto-Submitted"] == "auto-replied":
        return None
    example = text.partition("such as:")[2].strip().splitlines()[0]
    if "turn 1," in text and "Cottaging" in letter["Subject"]:
        later = "\n".join(f"Turn {turn}: {play}" for turn, play in enumerate(["Buns", "Tongue"] * 2, 2))
        example = f"{example}\n{later}\nPress: Good luck, all."
    if letter["To"].startswith("bob"):
        return reply_to(letter, f"{quotation(letter)}\n\n{example}", quoting=False)
    return reply_to(letter, f"Hello,\n\n{example}\n\nBest wishes,\nPat")


def test_cottaging_and_mornington_are_played_to_the_end_by_mail_alone(site, servers, settings):
    imap, smtp = servers
    settings.MAIL_ENABLED = True
    games = [
        cast.waiting("cottaging", 6, title="Cottaging", early_resolution=True),
        cast.waiting("mornington", 2, title="Mornington", options={"rounds": 3}),
    ]
    for game in games:
        for name in cast.NAMES[: game.size]:
            seat = lobby.seat_player(game.pk, cast.gm(), name)
            actions.give_address(game.pk, cast.gm(), seat.pk, f"{name.lower()}@example.com")
    read, is_piped = 0, False

    def play():
        nonlocal read, is_piped
        for raw in smtp.raw[read:]:
            read += 1
            if reply := answer_to(email.message_from_bytes(raw, policy=email.policy.default)):
                if is_piped:
                    imap.deliver(reply)
                else:
                    command = [sys.executable, "-m", "nomicweb", "receive-mail", "--data", site.folder]
                    is_piped = subprocess.run(command, input=reply.as_bytes(), env=site.env, check=True)
        return sum(b"the game is over" in raw for raw in smtp.raw) == 8

    site.wait_until(play, "both games to end", timeout=240)
    for game in map(cast.fresh, games):
        rulings = {ruling["ruling"] for turn in game.turns.published() for ruling in turn.rulings}
        assert (
            game.status == "finished" and rulings == {"accepted"} and cast.difference_on_replay(game) is None
        )
    assert set(Order.objects.values_list("source", flat=True)) == {"mail"} and games[0].press.count() == 6
    receipts = "".join(map(text_of, smtp.letters))
    assert all(order.receipt in receipts for order in Order.objects.all())
    assert imap.count() == 0
