"""The servers that the site talks to: mail out, its mailbox, push and chat. Each can be made to hang."""

import asyncio
import email
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from email.message import Message
from threading import Thread
from uuid import uuid4

from drills.clock import Clock
from drills.evidence import STRANGER, Evidence, Sighting
from tests.support.mail import MailServer
from tests.support.mail_servers import IN_A_URL, Dovecot
from tests.support.post import ORDERS
from tests.support.stand_in import Call, Handler, Phone, StandIn


class Outside:
    """`hanging` has any of "mail", "push" and "chat". `readers` has each address's account."""

    def __init__(self, evidence: Evidence, clock: Clock) -> None:
        self.evidence, self.clock = evidence, clock
        self.hanging: set[str] = set()
        self.readers: dict[str, int] = {}
        self.phones: dict[int, Phone] = {}
        self.smtp, self.mailbox, self.hooks = _Smtp(self), Dovecot(), StandIn()
        self.hooks.RequestHandlerClass, self.hooks.outside = _Hooks, self
        self.variables = {
            "EMAIL_URL": f"smtp://127.0.0.1:{self.smtp.port}",
            "EMAIL_REPLY_TO": ORDERS,
            "MAILBOX_URL": f"imap://{IN_A_URL}@127.0.0.1:{self.mailbox.port}",
            "OUTBOUND_HOSTS": self.hooks.url,
        }

    @contextmanager
    def running(self) -> Iterator["Outside"]:
        with ExitStack() as stack:
            self.smtp.start(ready_timeout=60)
            stack.callback(self.smtp.stop)
            stack.enter_context(self.mailbox)
            stack.enter_context(self.hooks)
            Thread(target=self.hooks.serve_forever, daemon=True).start()
            stack.callback(self.hooks.shutdown)
            yield self

    def new_phone(self, user_id: int) -> Phone:
        return self.phones.setdefault(user_id, Phone(f"{self.hooks.url}/push/{user_id}"))

    def channel(self, game_id: int) -> str:
        return f"{self.hooks.url}/chat/{game_id}"

    def deliver(self, message: bytes) -> None:
        """Into the maildir, as a mail server would, whether or not Dovecot answers."""
        maildir, name = self.mailbox.folder / "mail", uuid4().hex
        draft = maildir / "tmp" / name
        draft.write_bytes(message)
        shutil.chown(draft, maildir.stat().st_uid)
        os.utime(draft, (time.time(), time.time()))
        draft.rename(maildir / "new" / name)

    def take_letter(self, address: str, letter: Message) -> None:
        parts = [part.get_payload(decode=True) for part in letter.walk() if not part.is_multipart()]
        text = " ".join([letter["Subject"], *(part.decode() for part in parts)])
        number = int(re.match(r"\s*<(\d+)\.", letter["Message-ID"])[1])
        self._note_shown(text, self.readers.get(address, STRANGER), f"the letter of notice {number}")
        self.evidence.mailed[number] += 1

    def take_push(self, user_id: int, call: Call) -> None:
        push = self.phones[user_id].read(call)
        self._note_shown(" ".join(push.values()), user_id, "a push")
        self.evidence.pushed[user_id, push["title"]] += 1

    def take_chat(self, game_id: int, call: Call) -> None:
        self._note_shown(call.body.decode(), STRANGER, "a chat channel")
        self.evidence.posted[game_id].append(call.body.decode())

    def _note_shown(self, text: str, reader: int, where: str) -> None:
        self.evidence.note_shown(text, reader, Sighting(self.clock.latest(), where))


class _Smtp(MailServer):
    def __init__(self, outside: Outside) -> None:
        super().__init__()
        self.outside = outside

    async def handle_DATA(self, server, session, envelope) -> str:
        if "mail" in self.outside.hanging:
            while "mail" in self.outside.hanging:
                await asyncio.sleep(0.2)
            return "421 Try again later"
        self.outside.take_letter(envelope.rcpt_tos[0], email.message_from_bytes(envelope.original_content))
        return "250 OK"


class _Hooks(Handler):
    def do_POST(self) -> None:
        outside, (_, service, number) = self.server.outside, self.path.split("/")
        length = int(self.headers.get("Content-Length", -1))
        body = self.rfile.read(max(length, 0))
        if len(body) != length:  # Its sender was killed.
            return
        if service in outside.hanging:
            while service in outside.hanging:
                time.sleep(0.2)
            return
        take = outside.take_push if service == "push" else outside.take_chat
        take(int(number), Call(self.command, self.path, self.headers, body))
        self.send_response(200)
        self.end_headers()
