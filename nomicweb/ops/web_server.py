"""waitress, as the web server of `nomicweb serve`."""

import socket
import time
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from waitress import wasyncore
from waitress.server import create_server

REST_FOR_EACH_CONNECTION = 25e-6


class WebServer:
    def __init__(self, application: WSGIApplication, listener: socket.socket) -> None:
        self.connections: dict[int, Any] = {}
        self.server = create_server(
            application,
            map=self.connections,
            sockets=[listener],
            threads=6,
            connection_limit=500,
            channel_timeout=130,  # As gunicorn's keepalive, and for the same reason.
            ident="Nomicweb",
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            # Only this machine can connect. The settings decide whether a proxy's headers are believed.
            clear_untrusted_proxy_headers=False,
        )

    def run(self) -> None:
        """Each pass of waitress's loop looks at every open connection, holding the interpreter's lock.

        The rest between passes lets each take in more, and leaves time for the threads that do the work.
        """
        while True:
            wasyncore.loop(timeout=1, use_poll=True, map=self.connections, count=1)
            time.sleep(len(self.connections) * REST_FOR_EACH_CONNECTION)

    def stop(self, seconds: int) -> None:
        """Give the requests in hand that long to finish."""
        self.server.task_dispatcher.shutdown(timeout=seconds)
