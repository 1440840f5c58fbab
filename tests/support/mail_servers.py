"""A real IMAP server, and an SMTP server that wants TLS and a sign-in. Both are on loopback only."""

import grp
import imaplib
import logging
import os
import pwd
import shutil
import ssl
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from aiosmtpd.smtp import AuthResult

from tests.support.mail import MailServer
from tests.support.servers import Process, find_program, free_port

PASSWORD = "p@ss word"
IN_A_URL = "orders%40example.org:p%40ss%20word"
CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/run
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl_cert = <{certificate}
ssl_key = <{certificate}
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def make_certificate(folder):
    """For localhost, with its key. A program trusts it if SSL_CERT_FILE names it."""
    path = Path(folder) / "localhost.pem"
    command = [find_program(["openssl"], "openssl"), "req", "-x509", "-newkey", "ec", "-nodes", "-days", "2"]
    command += [
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-subj",
        "/CN=localhost",
        "-keyout",
        path,
        "-out",
        path,
    ]
    subprocess.run([*command, "-addext", "subjectAltName=DNS:localhost"], check=True, capture_output=True)
    return path


class Dovecot(Process):
    """With one mailbox, orders@example.org."""

    def __init__(self):
        program = find_program(["dovecot"], "dovecot-imapd", ["/usr/sbin"])
        self.folder = Path(tempfile.mkdtemp(prefix="nomicweb-imap-"))
        self.certificate = make_certificate(self.folder)
        self.port, self.tls_port = free_port(), free_port()
        self.url = f"imaps://{IN_A_URL}@localhost:{self.tls_port}"
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        (self.folder / "users").write_text(f"orders@example.org:{{PLAIN}}{PASSWORD}\n")
        (self.folder / "dovecot.conf").write_text(CONFIGURATION.format(**names, **vars(self)))
        shutil.chown(self.folder, account.pw_uid)
        super().__init__([program, "-F", "-c", self.folder / "dovecot.conf"], self.folder / "log")

    def client(self):
        client = imaplib.IMAP4("127.0.0.1", self.port, timeout=20)
        client.login("orders@example.org", PASSWORD)
        client.select()
        return client

    def is_ready(self):
        with suppress(OSError, imaplib.IMAP4.error), self.client():
            return True
        return False

    def deliver(self, message, arrived_at=None):
        with self.client() as client:
            client.append("INBOX", "", arrived_at or time.time(), message.as_bytes())

    def count(self):
        with self.client() as client:
            return len(client.search(None, "ALL")[1][0].split())

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class SecureMailServer(MailServer):
    """Takes no letter without STARTTLS and a sign-in."""

    def __init__(self, certificate):
        super().__init__()
        logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of its own deprecations.
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.context.load_cert_chain(certificate)
        self.url = f"smtp+tls://{IN_A_URL}@localhost:{self.port}"

    def __enter__(self):
        self.start(
            tls_context=self.context, require_starttls=True, auth_required=True, authenticator=self._check
        )
        return self

    def __exit__(self, *_):
        self.stop()

    def _check(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"orders@example.org", PASSWORD.encode()))
