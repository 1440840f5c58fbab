"""The site as a WSGI application. Importing it makes this process a web process, with a heartbeat."""

import io
import os
import threading
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from nomicweb.ops import arrivals, static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicweb.settings")
django.setup(set_prefix=False)
static_files.collect()  # First, since whitenoise lists the files as the application is made.
site = WSGIHandler()

from games.downtime.actions import start_beating  # noqa: E402 (models need Django set up)

stopping = threading.Event()
start_beating(stopping)


def application(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
    if environ.get("PATH_INFO") == arrivals.PROBE_PATH:
        start_response("204 No Content", [])
        return []
    if environ["REQUEST_METHOD"] != "POST":
        return _within_limit(environ, start_response)
    with arrivals.tracking() as environ[arrivals.ENVIRON_KEY]:
        if not environ.get("CONTENT_LENGTH") and environ.get("wsgi.input_terminated"):
            # A chunked body has no length, and Django would take it for empty.
            body = environ["wsgi.input"].read(settings.MAX_REQUEST_BYTES + 1)
            environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
        return _within_limit(environ, start_response)


def _within_limit(environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
    # Refused unread, since Django would first copy its files to disk, whatever their size.
    length = environ.get("CONTENT_LENGTH") or ""
    if length.isdecimal() and int(length[:20]) > settings.MAX_REQUEST_BYTES:
        start_response("413 Content Too Large", [("Content-Type", "text/plain")])
        return [f"That is over the limit of {settings.MAX_REQUEST_BYTES // 2**20} MiB.\n".encode()]
    return site(environ, start_response)
