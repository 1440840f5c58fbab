"""A person's three ways to the site: the API, its pages and mail. All that they are shown is noted."""

import json
import random
import re
import time
from contextlib import closing
from dataclasses import dataclass
from email.utils import formatdate, make_msgid
from http.client import HTTPConnection, HTTPException
from threading import Lock, Semaphore
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from django.conf import settings

from drills.evidence import FILED, IN_THE_MAILBOX, NO_ANSWER, RECEIPT, STRANGER, Attempt, Sighting
from drills.hosts import Host
from drills.outside import Outside
from games.core.reply_keys import SeatKey
from games.models import TurnRef
from nomicweb.notices.replies import reply_address
from tests.support.cluster import PROXIED

CSRF_SECRET = "d" * 32
STALL_SECONDS = 3
"""An answer this slow shows a stall of the machine, for which deadlines may fairly move."""
SECONDS_BETWEEN_PIPES = 45
"""Each starts a Python."""


@dataclass(frozen=True)
class Person:
    name: str
    user_id: int
    way: str
    """How they order: "API", "page" or "mail"."""
    token: str = ""
    session: str = ""
    address: str = ""


VISITOR = Person("", STRANGER, "page")


class Order(NamedTuple):
    game: int
    ref: TurnRef
    text: str
    ready: bool
    press: str
    seen_open: float
    """When its turn was, by the monotonic clock."""


class Answer(NamedTuple):
    status: int
    sent: float
    text: str = ""
    location: str = ""

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Client:
    def __init__(self, host: Host, outside: Outside, most_at_once: int) -> None:
        self.host, self.outside, self.clock = host, outside, outside.clock
        self.next_pipe, self.choosing = 0.0, Lock()
        self.at_once = Semaphore(most_at_once)

    def api(self, person: Person, path: str, body: object = None, since: float = 0) -> Answer:
        headers = {"Authorization": f"Bearer {person.token}"} if person.token else {}
        headers["Content-Type"] = "application/json"
        return self._ask(person, f"/api/v1/{path}", body and json.dumps(body), headers, since)

    def page(
        self, person: Person, path: str, form: dict[str, object] | None = None, since: float = 0
    ) -> Answer:
        cookies = (
            f"{settings.CSRF_COOKIE_NAME}={CSRF_SECRET}; {settings.SESSION_COOKIE_NAME}={person.session}"
        )
        headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        body = form and urlencode(form | {"csrfmiddlewaretoken": CSRF_SECRET, "author": person.user_id})
        return self._ask(person, path, body, headers, since)

    def order_by_api(self, person: Person, order: Order) -> Attempt:
        body = {"turn": order.ref.number, "revision": order.ref.revision, "text": order.text}
        body |= {
            "ready": order.ready,
            "insist": True,
            "press": {"text": order.press} if order.press else None,
        }
        answer = self.api(person, f"games/{order.game}/orders", body, order.seen_open)
        receipt = answer.json["receipt"] if answer.status == FILED else None
        return Attempt(order.text, answer.status, receipt, answer.sent, "API")

    def order_by_page(self, person: Person, order: Order) -> Attempt:
        form = {"turn": order.ref.number, "revision": order.ref.revision, "order": order.text}
        form |= {"insist": order.text, "press": order.press} | ({"ready": "on"} if order.ready else {})
        answer = self.page(person, f"/games/{order.game}/orders/", form, order.seen_open)
        if found := re.search(rf"\?receipt=({RECEIPT})", answer.location):
            return Attempt(order.text, FILED, found[1], answer.sent, "page")
        return Attempt(order.text, answer.status, None, answer.sent, "page")

    def order_by_mail(self, person: Person, order: Order, occupant_id: int) -> Attempt:
        """To the Reply-To address of that turn's letter, whether or not the letter has come yet."""
        headers = {
            "From": person.address,
            "To": reply_address(str(SeatKey(occupant_id, order.ref))),
            "Subject": "Re: your turn",
            "Date": formatdate(time.time()),
            "Message-ID": make_msgid(domain="example.com"),
            "Content-Type": "text/plain; charset=utf-8",
        }
        head = "".join(f"{name}: {value}\n" for name, value in headers.items())
        press = f"\nPress: {order.press}\n" if order.press else ""
        message = f"{head}\n{order.text}\n{press}".encode()
        way = "pipe" if self._is_time_to_pipe() and self.host.pipe(message) else "mailbox"
        if way == "mailbox":
            self.outside.deliver(message)
        return Attempt(order.text, IN_THE_MAILBOX, None, self.clock.latest(order.seen_open), way)

    def _is_time_to_pipe(self) -> bool:
        with self.choosing:
            if is_time := time.monotonic() > self.next_pipe:
                self.next_pipe = time.monotonic() + SECONDS_BETWEEN_PIPES
        return is_time

    def _ask(
        self, person: Person, path: str, body: str | None, headers: dict[str, str], since: float
    ) -> Answer:
        """`sent` is read once the request has been written, so that a slow client cannot seem in time."""
        for url in random.sample(self.host.urls, len(self.host.urls)):
            host, sent = urlsplit(url).netloc, None
            with self.at_once, closing(HTTPConnection(host, timeout=120)) as connection:
                try:
                    ours = PROXIED | headers | {"Referer": f"https://{host}/"}
                    connection.request("POST" if body else "GET", path, body, ours)
                    sent = self.clock.latest(since)
                    answer = connection.getresponse()
                    text = answer.read().decode()
                except ConnectionRefusedError:
                    continue  # As a proxy would, since nothing was sent.
                except (OSError, HTTPException):
                    break
            if answer.status < 300 and "/api/" in path and not text.endswith("}"):
                break  # With no length given, only this shows that the server died as it answered.
            evidence = self.outside.evidence
            if time.time() - sent > STALL_SECONDS:
                evidence.first_fault = min(evidence.first_fault, sent)
            evidence.note_shown(text, person.user_id, Sighting(self.clock.latest(), path))
            return Answer(answer.status, sent, text, answer.headers.get("Location", ""))
        return Answer(NO_ANSWER, sent or self.clock.latest(since))
