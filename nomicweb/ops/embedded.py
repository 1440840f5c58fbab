"""Celery's beat and worker as threads of one process, for `nomicweb serve`. The tasks are the very same."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.beat import Service
from celery.concurrency.base import BasePool, apply_target

from nomicweb.celery import app

THREADS = {
    "sweep": 1,
    "turns": 2,
    "computers": 1,
    "mail": 1,
    "webhooks": 2,
    "replies": 1,
    "mailbox": 1,
    "background": 1,
}
GLANCE_SECONDS = 0.04
MOST_GLANCES = 25


def wait_for_a_lull() -> None:
    """Threads have no priorities, so what can wait starts when the process is idle, or in a second."""
    for _ in range(MOST_GLANCES):
        used = time.process_time()
        time.sleep(GLANCE_SECONDS)
        if time.process_time() - used < GLANCE_SECONDS / 2:
            return


class LanePool(BasePool):
    """Gives each queue threads of its own, so that a slow mail server cannot hold up a deadline."""

    body_can_be_buffer = True
    signal_safe = False

    def on_start(self) -> None:
        self.lanes = {queue: ThreadPoolExecutor(count, queue) for queue, count in THREADS.items()}
        self.lanes["low"] = ThreadPoolExecutor(1, "low")  # For tasks that others of their queue go before.
        self.waiting: set[tuple[str, str]] = set()

    def on_stop(self) -> None:
        for lane in self.lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)

    def on_apply(self, target: Callable[..., Any], args: Any, kwargs: Any = None, **options: Any) -> None:
        name, _, request, body = args[:4]
        call = (name, str(body))
        callbacks = options["callback"], options["accept_callback"]
        if call in self.waiting:
            # Beat and the sweep repeat themselves. Without this a slow lane would grow without end.
            apply_target(lambda: (False, None, 0.0), (), {}, *callbacks)
            return

        route = request["delivery_info"]

        def run() -> None:
            if route["priority"]:
                wait_for_a_lull()
            self.waiting.discard(call)
            apply_target(target, args, kwargs, *callbacks)

        self.waiting.add(call)
        self.lanes["low" if route["priority"] else route["routing_key"]].submit(run)


class Background:
    """Beat and the worker. Stopping drops the tasks that wait: the next start's sweep finds them again."""

    def __init__(self) -> None:
        self.worker = app.WorkController(pool_cls=LanePool, queues=list(THREADS), prefetch_multiplier=0)
        self.beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
        self.threads = [
            threading.Thread(target=self.worker.start, name="worker", daemon=True),
            threading.Thread(target=self.beat.start, name="beat", daemon=True),
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        self.beat.stop()
        self.worker.stop()
