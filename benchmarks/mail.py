"""Mail out and in, with the services of docker-compose.yml, Dovecot, and SMTP with TLS and a sign-in."""

import email
import email.policy
import statistics
import subprocess
import sys
import time

from django.db import connection
from django.utils import timezone

from benchmarks import stock
from benchmarks.figures import Figure
from games.turns import actions as turns
from nomicweb.notices.models import Notice
from tests.support import cast
from tests.support.cluster import SERVICES
from tests.support.mail_servers import Dovecot, SecureMailServer
from tests.support.post import ORDERS, reply_to
from tests.support.servers import environment, fetch, wait_until
from tests.support.site import using_database

GIVE_UP_SECONDS = 600
REPLIES = 5


def measure(rig):
    database = rig.database("mail")
    with using_database(database), Dovecot() as imap, SecureMailServer(imap.certificate) as smtp:
        games = stock.copy([rig.played.due], rig.scale.burst)
        for game in games:
            turns.run_turn_now(game, cast.gm(), rig.played.due.turn.ref)
        Notice.objects.update(due_at=None)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
        variables = {"EMAIL_URL": smtp.url, "EMAIL_REPLY_TO": ORDERS, "MAILBOX_URL": imap.url}
        services = (*SERVICES, "replies", "mailbox")
        with rig.site(database, services, SSL_CERT_FILE=imap.certificate, **variables) as site:
            wait_until(lambda: fetch(f"{site}/healthz").status == 200, "/healthz")
            yield _reports(smtp, games)
            letters = [_parsed(raw) for raw in smtp.raw[: 2 * REPLIES]]

            def pipe(message):
                command = [sys.executable, "-m", "nomicweb", "receive-mail", "--data", rig.folder]
                env = environment(DATABASE_URL=database, PYTHONDONTWRITEBYTECODE="")
                subprocess.run(command, input=message.as_bytes(), env=env, check=True)

            yield _receipts("through the pipe", smtp, letters[:REPLIES], pipe, 5)
            yield _receipts("through IMAP", smtp, letters[REPLIES:], imap.deliver, 30)


def _reports(smtp, games):
    """Each is a twelve-player report, in text and HTML, with its reader's own call for orders."""
    reports = Notice.objects.filter(kind=Notice.Kind.REPORT, topic__in=[f"game:{pk}" for pk in games])
    count = reports.update(due_at=timezone.now())
    began = time.perf_counter()
    wait_until(lambda: len(smtp.raw) >= count, "the letters", GIVE_UP_SECONDS)
    seconds = time.perf_counter() - began
    return Figure(f"{count:,} letters leave", f"{seconds:.1f} s", "120 s", seconds <= 120)


def _receipts(way, smtp, letters, deliver, target):
    times = []
    for letter in letters:
        before, began = len(smtp.raw), time.perf_counter()
        deliver(reply_to(letter, "Buns\n\nPress: All is going to plan."))
        (receipt,) = wait_until(lambda before=before: smtp.raw[before:], "a receipt", pause=0.02)
        times.append(time.perf_counter() - began)
        if "receipt" not in _parsed(receipt)["Subject"]:
            raise RuntimeError(f"A reply was refused:\n{receipt.decode()}")
    measured = f"median {statistics.median(times):.1f} s, slowest {max(times):.1f} s"
    return Figure(f"Reply to receipt, {way}", measured, f"{target} s", max(times) <= target)


def _parsed(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)
