"""gunicorn's settings: `gunicorn --config python:nomicweb.gunicorn`. WEB_CONCURRENCY sets the processes."""

import os
import socket
from typing import Any

from nomicweb.ops import arrivals
from nomicweb.ops.collector import spare_the_collector

wsgi_app = "nomicweb.wsgi:application"
workers = int(os.environ.get("WEB_CONCURRENCY") or 2)
# With threads, a request that waits for a game's lock does not hold up the pages behind it.
threads = 4
# Longer than the two minutes for which Caddy keeps an idle connection, or it may send a POST down one that
# we are closing.
keepalive = 130
control_socket_disable = True


def post_worker_init(worker: Any) -> None:
    # The workers share the site's socket, so each needs one of its own through which to probe its queue.
    own = socket.create_server(("127.0.0.1", 0))
    worker.sockets.append(own)
    arrivals.probe_address = own.getsockname()
    spare_the_collector()
