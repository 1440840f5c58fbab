"""Against Dovecot."""

from datetime import timedelta
from email.message import EmailMessage

import pytest
from django.db import OperationalError
from django.utils import timezone

from nomicweb.inbound import actions, mailbox
from nomicweb.inbound.models import IncomingMail, MailboxState
from tests.support import cast
from tests.support.mail_servers import IN_A_URL, Dovecot
from tests.support.site import skip_if_missing

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with skip_if_missing(), Dovecot() as dovecot:
        yield dovecot


@pytest.fixture
def dovecot(server, db, settings, monkeypatch):
    settings.MAILBOX_URL = server.url
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    yield server
    mailbox.disconnect()


def message(text):
    made = EmailMessage()
    made["From"] = "ann@example.com"
    made.set_content(text)
    return made


@pytest.mark.parametrize("scheme", ["imaps", "imap+tls", "imap"])
def test_a_message_is_stored_with_its_time_of_arrival_and_then_deleted(dovecot, settings, scheme):
    settings.MAILBOX_URL = (
        f"{scheme}://{IN_A_URL}@localhost:{dovecot.tls_port if scheme == 'imaps' else dovecot.port}/INBOX"
    )
    arrived_at, began = timezone.now().replace(microsecond=0, day=1) - timedelta(days=365), timezone.now()
    mailbox.poll()
    dovecot.deliver(message("Buns"), arrived_at)
    mailbox.poll()
    stored = IncomingMail.objects.get()
    assert stored.arrived_at == arrived_at and b"Buns" in bytes(stored.raw)
    assert dovecot.count() == 0 and MailboxState.load().read_at > began


def test_nothing_is_deleted_that_could_not_be_stored(dovecot, monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError

    dovecot.deliver(message("Buns"))
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(actions, "store", fail)
        mailbox.poll()
    assert dovecot.count() == 1 and MailboxState.load().read_at is None
    mailbox.poll()
    assert (dovecot.count(), IncomingMail.objects.count()) == (0, 1)


@pytest.mark.parametrize("fault", ["password", "certificate"])
def test_a_mailbox_that_cannot_be_read_is_an_outage_of_which_the_owner_hears_once(
    dovecot, settings, monkeypatch, time_machine, fault
):
    owner, began = cast.account("owner", is_superuser=True), timezone.now()
    MailboxState(pk=1, read_at=began - timedelta(minutes=10)).save()
    with monkeypatch.context() as patch:
        if fault == "password":
            settings.MAILBOX_URL = dovecot.url.replace("word", "wrong")
        else:
            patch.delenv("SSL_CERT_FILE")
        for _ in range(2):
            mailbox.poll()
            time_machine.move_to(timezone.now() + mailbox.RETRY)
    assert MailboxState.load().failed_at and "wrong" not in owner.notices.get().body
    settings.MAILBOX_URL = dovecot.url
    mailbox.poll()
    state = MailboxState.load()
    assert state.failed_at is None and state.down_from < began < state.down_until


def test_a_message_that_is_too_big_stays_in_the_mailbox_and_is_noted_once(dovecot, monkeypatch):
    monkeypatch.setattr(mailbox, "MOST_BYTES", 1000)
    dovecot.deliver(message("Buns\n" * 300))
    mailbox.poll()
    mailbox.poll()
    assert IncomingMail.objects.get().is_cut and dovecot.count() == 1
    monkeypatch.undo()
    mailbox.poll()
