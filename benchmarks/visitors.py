"""People at the site, as cheaply as they can be imitated: each asks what a browser with live.js would."""

import html
import json
import random
import re
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

LIVE = re.compile(r'data-poll="([^"]+)" data-version="([^"]+)"')
CSRF_SECRET = "b" * 32
READING_SECONDS = (2, 6)


class Left(Exception):
    """The run is over."""


class Visitor:
    def __init__(self, url, done, headers):
        host = urlsplit(url).netloc
        self.connection, self.done = HTTPConnection(host, timeout=60), done
        address = "10." + ".".join(str(byte) for byte in random.randbytes(3))
        self.headers = {**headers, "X-Forwarded-For": address, "Referer": f"https://{host}/"}
        self.cookies = SimpleCookie(self.headers.pop("Cookie", f"csrftoken={CSRF_SECRET}"))
        self.path = self.page = ""

    def ask(self, path, form=None):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = self.headers | {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
        body = form and urlencode(form | {"csrfmiddlewaretoken": CSRF_SECRET})
        self.connection.request("POST" if form else "GET", path, body, headers)
        answer = self.connection.getresponse()
        text = answer.read().decode()
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        if answer.status >= 400:
            raise RuntimeError(f"{path} answered {answer.status}")
        return self.ask(answer.headers["Location"]) if answer.status == 302 else (path, text)

    def open(self, path, form=None):
        self.path, self.page = self.ask(path, form)

    def field(self, name):
        return html.unescape(re.search(f'name="{name}" value="([^"]*)"', self.page)[1])

    def watch(self, until=lambda: False, seconds=float("inf")):
        """Poll, quickly at first, and fetch the page again whenever it has changed."""
        end, pause = time.monotonic() + seconds, 0.3
        while not until() and time.monotonic() < end:
            if self.done.wait(min(pause * random.uniform(0.95, 1.05), end - time.monotonic())):
                raise Left
            poll, version = LIVE.search(self.page).groups()
            pause = min(pause * 1.4, 1.3 if "data-your-turn" in self.page else 0.65)
            if json.loads(self.ask(f"{poll}?seen={version}")[1])["version"] != version:
                self.open(self.path)
                pause = 0.3


def follow(visitor, path):
    visitor.open(path)
    visitor.watch()


def practise(visitor, kind, strength, hints, replies):
    """Press Hint on every turn, read it and play it. The waits are added to `hints` and `replies`."""

    def wait(times, form, until):
        began = time.perf_counter()
        visitor.open(visitor.path, form)
        visitor.watch(until)
        times.append(time.perf_counter() - began)

    while True:
        visitor.open("/practice/", {"game": kind, "strength": strength})
        while "data-your-turn" in visitor.page:
            wait(hints, {"do": "hint"}, lambda: "data-live-reload" in visitor.page)
            visitor.open(visitor.path)
            visitor.watch(seconds=random.uniform(*READING_SECONDS))
            order = {name: visitor.field(name) for name in ("turn", "revision", "order")}
            wait(
                replies, order, lambda: " thinking</h2>" not in visitor.page or "You are out" in visitor.page
            )


@contextmanager
def visiting(url, plans, apart):
    """Send in a visitor for each (headers, function, *arguments), `apart` seconds apart. Yields errors."""
    done, failures = threading.Event(), []

    def visit(headers, act, *arguments):
        visitor = Visitor(url, done, headers)
        try:
            act(visitor, *arguments)
        except Left:
            pass
        except Exception as error:
            failures.append(error)
        finally:
            visitor.connection.close()

    threads = [threading.Thread(target=visit, args=plan) for plan in plans]
    for thread in threads:
        thread.start()
        time.sleep(apart)
    try:
        yield failures
    finally:
        done.set()
        for thread in threads:
            thread.join()
