"""Two tasks, so that a mailbox that hangs delays no reply that has been stored."""

from celery import shared_task

from nomicweb.inbound import actions, mailbox


@shared_task
def poll_mailbox() -> None:
    mailbox.poll()


@shared_task
def read_mail() -> None:
    actions.read_new()
