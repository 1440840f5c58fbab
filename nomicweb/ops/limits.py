"""The site's rate limits. Signing in, signing up and resets are in ACCOUNT_RATE_LIMITS.

    try:
        limits.PRESS.spend(request)
    except limits.TooOften as refusal:
        form.add_error(None, str(refusal))  # answer 429, keeping what was typed

Counts live in the default cache, which goes on counting in each process while Redis is down.
"""

import ipaddress
import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

MINUTE = 60
HOUR = 60 * MINUTE


class TooOften(Exception):
    """A limit was passed. The text is for the player, and `wait` is in seconds."""

    def __init__(self, limit: "Limit", wait: int) -> None:
        per = "an hour" if limit.period == HOUR else "a minute"
        pause = f"{math.ceil(wait / MINUTE)} minutes" if wait > MINUTE else "a minute"
        super().__init__(f"The limit is {limit.most} {limit.what} {per}. Try again in {pause}.")
        self.wait = wait


@dataclass(frozen=True)
class Limit:
    """At most so many of something in a minute or an hour, counted from the first of them."""

    most: int
    what: str
    period: int

    def spend(self, request: HttpRequest) -> None:
        """Count one against the signed-in account, or else the client's address, or raise TooOften."""
        who = f"user:{request.user.pk}" if request.user.is_authenticated else client_address(request)
        key = f"limit:{self.what.replace(' ', '-')}:{who}"
        if cache.add(key, 1, self.period):
            cache.set(f"{key}:ends", time.time() + self.period, self.period)
            return
        try:
            count = cache.incr(key)
        except ValueError:  # The period ended between the two calls.
            return
        if count > self.most:
            self._refuse(key)

    def _refuse(self, key: str) -> None:
        ends = cache.get(f"{key}:ends")
        if ends is None:
            # Redis makes a counter with no expiry if it lapses just as it is raised.
            cache.touch(key, self.period)
            ends = time.time() + self.period
            cache.set(f"{key}:ends", ends, self.period)
        raise TooOften(self, max(1, math.ceil(ends - time.time())))


PRESS = Limit(60, "pieces of press", HOUR)
MESSAGES = Limit(60, "messages", HOUR)
PRACTICE = Limit(30, "practice games", HOUR)
ORDERS = Limit(120, "orders", MINUTE)
PLANNING = Limit(240, "steps on the map", MINUTE)
HINTS = Limit(20, "hints", MINUTE)
SEAT_CHANGES = Limit(60, "changes of seat", HOUR)
TALK = Limit(30, "lines of table talk", MINUTE)
NEW_GAMES = Limit(30, "new games", HOUR)
VOTES = Limit(60, "votes and proposals", MINUTE)
NEW_CLUBS = Limit(10, "new clubs", HOUR)
PROPOSALS = Limit(30, "proposals and changes to them", HOUR)
TRIALS = Limit(10, "trials by self-play", HOUR)
CHAT_CHANGES = Limit(30, "changes and tests of chat channels", HOUR)
DEVICES = Limit(30, "requests for push", HOUR)
LETTERS = Limit(10, "letters to the editor", HOUR)
SUBSCRIPTIONS = Limit(10, "requests to subscribe", HOUR)
API = Limit(600, "API requests", MINUTE)
DOWNLOADS = Limit(20, "downloads", HOUR)
REPLAYS = Limit(20, "replays", MINUTE)
PASSWORD_CHECKS = Limit(10, "tries at your password", MINUTE)


def client_address(request: HttpRequest) -> str:
    """Where a request came from: an IPv4 address, or the start of an IPv6 /64, which one client holds.

    Each of our TRUSTED_PROXIES adds one entry to the right of X-Forwarded-For. Anything further
    left is the client's own claim.
    """
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    claimed = hops[-1 - settings.TRUSTED_PROXIES] if len(hops) > settings.TRUSTED_PROXIES else peer
    return _network(claimed) or _network(peer) or "0.0.0.0"


def _network(text: str) -> str | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
