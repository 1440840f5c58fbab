"""A task for each channel, so that an outside server that hangs delays no other channel."""

from collections.abc import Callable

from celery import shared_task
from django.core.cache import cache

from nomicweb.notices import chat, delivery, push

LONGEST_RUN_SECONDS = 45


@shared_task
def deliver() -> None:
    _one_at_a_time("mail", delivery.deliver_due)


@shared_task
def deliver_pushes() -> None:
    _one_at_a_time("push", push.deliver_due)


@shared_task
def deliver_chat() -> None:
    _one_at_a_time("chat", chat.deliver_due)


def _one_at_a_time(channel: str, run: Callable[[], None]) -> None:
    """So that a server that hangs cannot tie up every worker.

    The mark may be lost with the cache: it is each notice's claim that keeps mail single.
    """
    if not cache.add(mark := f"delivering:{channel}", True, LONGEST_RUN_SECONDS):
        return
    try:
        run()
    finally:
        cache.delete(mark)
