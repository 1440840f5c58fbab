"""Keeping each process's copy of the site's name in step with the database."""

import time
from contextlib import suppress

from django.db import DatabaseError, InterfaceError

from games.models import SiteSettings
from nomicweb import identity

FRESH_SECONDS = 0.9
_read_at = -FRESH_SECONDS


def refresh_identity() -> None:
    """A web process calls this with each heartbeat, and a worker before each task."""
    global _read_at
    if time.monotonic() - _read_at >= FRESH_SECONDS:
        _read_at = time.monotonic()
        with suppress(DatabaseError, InterfaceError):
            identity.adopt(SiteSettings.load_identity())
