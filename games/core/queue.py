"""Handing work to Celery sooner than the sweep would."""

import logging
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def after_commit(task: str, *args: int) -> None:
    transaction.on_commit(partial(_send, task, args))


def _send(task: str, args: tuple[int, ...]) -> None:
    try:
        current_app.send_task(task, args, ignore_result=True)
    except Exception:
        # The order is safe whether or not the broker is up, and the sweep will find the work.
        logger.warning("Could not queue %s%s", task, args)
