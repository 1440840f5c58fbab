"""gunicorn's settings: `gunicorn --config python:nomicweb.gunicorn`. WEB_CONCURRENCY sets the processes."""

import gc
import os

wsgi_app = "nomicweb.wsgi:application"
workers = int(os.environ.get("WEB_CONCURRENCY") or 2)
# With threads, a request that waits for a game's lock does not hold up the pages behind it.
threads = 4
control_socket_disable = True


def post_worker_init(_worker: object) -> None:
    """By default the collector runs many times in every page, and takes a fifteenth of its time."""
    gc.freeze()
    gc.set_threshold(20_000)
