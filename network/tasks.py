from celery import shared_task

from network import drafts


@shared_task(time_limit=3600)
def build_draft() -> None:
    drafts.build_next()
