"""A stand-in for a push or chat service, on loopback, that can refuse, fail, redirect and hang."""

import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from nomicweb.notices import outbound

HANG = 0


class Call(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append(Call(self.command, self.path, self.headers, body))
        status = self.server.statuses.get(self.path, 200)
        if status == HANG:
            self.server.closing.wait(30)
            return
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    do_PUT = do_POST

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`statuses` has the answer for each path that is not to get 200."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.statuses, self.closing = [], {}, Event()


@pytest.fixture
def stand_in(settings, monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT", 1)
    with StandIn() as server:
        settings.OUTBOUND_HOSTS = [server.url]
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


class Phone:
    """What a browser keeps of a push subscription."""

    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self.secret)}
        self.subscription = {"endpoint": endpoint, **keys}

    def read(self, call):
        return json.loads(http_ece.decrypt(call.body, private_key=self.key, auth_secret=self.secret))
