from celery import shared_task
from django.core.cache import cache

from nomicweb.notices.delivery import SECONDS_A_RUN, deliver_due

BUSY = "notices:delivering"


@shared_task(ignore_result=True)
def deliver() -> None:
    """Empty the outbox.

    One run at a time, so that a mail server that hangs cannot tie up the workers that deadlines
    need. The mark may be lost with the cache: it is each notice's claim that keeps mail single.
    """
    if not cache.add(BUSY, True, 2 * SECONDS_A_RUN):
        return
    try:
        deliver_due()
    finally:
        cache.delete(BUSY)
