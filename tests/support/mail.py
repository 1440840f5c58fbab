"""A real SMTP server on loopback that keeps what it is sent."""

import email
import email.policy
import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller


def text_of(letter):
    return letter.get_body("plain").get_content().replace("\r\n", "\n")


def html_of(letter):
    return letter.get_body("html").get_content()


class MailServer:
    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.raw = []
        self.recipients = []
        self.greetings = []
        self.refused = set()
        self.peers = set()
        # What to answer to "MAIL", "RCPT" or "DATA" in place of 250.
        self.replies = {}
        self.controller = None

    @property
    def letters(self):
        return [email.message_from_bytes(raw, policy=email.policy.default) for raw in self.raw]

    def start(self, **options):
        """The options are aiosmtpd's."""
        # For each connection aiosmtpd reads every attribute of its handler, which would parse all `letters`.
        hooks = SimpleNamespace(**{name: getattr(self, name) for name in dir(self) if "handle_" in name})
        self.controller = Controller(
            hooks, hostname="127.0.0.1", port=self.port, server_hostname="localhost", **options
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.greetings.append(session.host_name)
        if "MAIL" in self.replies:
            return self.replies["MAIL"]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if "RCPT" in self.replies:
            return self.replies["RCPT"]
        if address in self.refused:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.replies:
            return self.replies["DATA"]
        self.raw.append(envelope.original_content)
        self.peers.add(session.peer)
        self.recipients += envelope.rcpt_tos
        return "250 OK"


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.MAIL_ENABLED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield server
    server.stop()


@contextmanager
def endless_greeting():
    """A mail server that never finishes saying hello. Yields its URL, and an event for its first caller."""
    called, done = threading.Event(), threading.Event()

    def greet():
        with suppress(OSError), listener.accept()[0] as caller:
            called.set()
            while not done.wait(1):
                caller.sendall(b"220-One moment\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet, daemon=True).start()
        try:
            yield f"smtp://127.0.0.1:{listener.getsockname()[1]}", called
        finally:
            done.set()
