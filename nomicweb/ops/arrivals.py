"""When each request reached this web process, however long it then waited for a thread.

A WSGI server does not say. So just after every whole second the process sends itself a probe, which joins
the same queue as any request. A request is given the time of the last probe that was answered before it.
Deadlines fall on whole seconds, so an order is late only if it is behind the probe sent at its deadline.
The probes also show when a process is alive but answers nobody.
"""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils import timezone

ENVIRON_KEY = "nomicweb.arrived_at"
PROBE_PATH = "/healthz/probe"
GRACE_SECONDS = 0.1
"""A request just ahead of a probe may be overtaken by it while another thread is still reading it."""
LONGEST_REQUEST = timedelta(minutes=1)
"""No turn waits longer for a request that has a thread, or a slow upload could hold up every game."""

probe_address: tuple[str, int] | None = None
"""Where this process, and no other, listens. The server sets it. If not, the queue is taken as empty."""
_last_probe: datetime | None = None
_in_progress: dict[object, tuple[datetime, datetime]] = {}


def arrived_at(request: HttpRequest) -> datetime | None:
    found: datetime | None = request.META.get(ENVIRON_KEY)
    return found


@contextmanager
def tracking() -> Iterator[datetime]:
    """Count a request as in progress, and give its time of arrival."""
    key, now = object(), timezone.now()
    arrived = min(_last_probe or now, now)
    _in_progress[key] = arrived, now
    try:
        yield arrived
    finally:
        del _in_progress[key]


def busy_since() -> datetime | None:
    """The earliest that any request can have arrived which is still queued or in progress."""
    last, cutoff = _last_probe, timezone.now() - LONGEST_REQUEST
    times = [arrived for arrived, started in list(_in_progress.values()) if started > cutoff]
    return min([*times, last] if last else times, default=None)


def wait_for_those_ahead() -> None:
    """Give the requests ahead of the last probe a moment to finish, or its turns wait another second."""
    for _ in range(30):
        if busy_since() == _last_probe:
            return
        time.sleep(0.01)


@contextmanager
def probe() -> Iterator[None]:
    """Wait until the requests that are queued now all have a thread. Raises OSError if the server is gone.

    The caller's block runs before anyone can learn that they have.
    """
    global _last_probe
    sent = timezone.now()
    _last_probe = _last_probe or sent
    if probe_address:
        with socket.create_connection(probe_address) as connection:
            connection.sendall(f"HEAD {PROBE_PATH} HTTP/1.0\r\n\r\n".encode())
            connection.recv(1024)
    time.sleep(GRACE_SECONDS)
    yield
    _last_probe = sent
