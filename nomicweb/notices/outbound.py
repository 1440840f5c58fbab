"""Calling addresses that players gave: push endpoints and chat hooks. No other host is ever called."""

import socket
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from ipaddress import ip_address
from typing import Any, TypeVar

import requests
from django.conf import settings
from urllib3.util import parse_url

T = TypeVar("T")

TIMEOUT = 5
AT_ONCE = 8


class NotAllowed(ValueError):
    """The message says why, and never quotes the address's secret part."""


@dataclass(frozen=True)
class Outcome:
    """Of one call. If it neither worked nor is hopeless, it is worth trying again."""

    words: str
    worked: bool = False
    is_hopeless: bool = False


def check_address(address: str, known_hosts: Collection[str]) -> None:
    """Raise NotAllowed unless it is at one of these hosts or the owner's. Nothing is looked up."""
    try:
        url = parse_url(address)  # The parser that will make the call, so that the two cannot disagree.
        (url.host or "").encode("idna")  # As looking it up will, which fails on an empty or overlong label.
    except ValueError:
        raise NotAllowed("That is not a web address.") from None
    if url.auth or not url.host:
        raise NotAllowed("That is not a plain web address, such as https://example.org/path.")
    if _is_vouched_for(address):
        return
    if url.scheme != "https" or url.port not in (None, 443):
        raise NotAllowed("The address must begin with https:// and name no port.")
    if not any(fnmatchcase(url.host, host) for host in (*known_hosts, *settings.OUTBOUND_HOSTS)):
        raise NotAllowed(f"This site does not call {url.host}. Its owner can allow other hosts.")


class Session(requests.Session):
    """Calls only what `check_address` allows, at a public address, with no proxy and no redirect."""

    def __init__(self, known_hosts: Collection[str]) -> None:
        super().__init__()
        self.known_hosts, self.trust_env = known_hosts, False

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        address = request.url or ""
        check_address(address, self.known_hosts)
        if not _is_vouched_for(address):
            found = socket.getaddrinfo(parse_url(address).host, 443, type=socket.SOCK_STREAM)
            if not all(ip_address(place[0]).is_global for *_, place in found):
                raise NotAllowed("That host is at a private address.")
        # The adapter follows no redirect, and reads no body.
        response = self.get_adapter(address).send(request, timeout=TIMEOUT, stream=True)
        response.close()
        return response


def attempt(call: Callable[[], requests.Response]) -> Outcome:
    try:
        status = call().status_code
    except NotAllowed as refusal:
        return Outcome(str(refusal), is_hopeless=True)
    except requests.Timeout:
        return Outcome(f"It did not answer in {TIMEOUT} seconds.")
    except OSError:  # All of requests' errors are. Their text would quote the address.
        return Outcome("It could not be reached.")
    if 200 <= status < 300:
        return Outcome("Delivered.", worked=True)
    return Outcome(f"It answered {status}.", is_hopeless=status < 500 and status not in (408, 429))


def side_by_side(send: Callable[[T], Outcome], items: Sequence[T]) -> list[Outcome]:
    """So that a server that hangs holds up the others for one timeout at most. `send` must not query."""
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(send, items))


def _is_vouched_for(address: str) -> bool:
    """Whether the owner has named its scheme, host and port, as for a server on their own network."""
    url = parse_url(address)
    return f"{url.scheme}://{url.netloc}" in settings.OUTBOUND_HOSTS
