"""The one way to tell a player something."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from nomicweb.notices.models import Notice

KEEP_SEEN = timedelta(days=90)
KEEP_UNSEEN = timedelta(days=366)
PRUNE_BATCH = 900


def send(notices: Iterable[Notice]) -> None:
    """Store unsaved notices inside the caller's transaction.

    Neither the broker nor the mail server is called: the `deliver` task finds the rows later.
    """
    Notice.objects.bulk_create(notices)


def prune() -> None:
    """Delete old notices that are out of the outbox, in batches so that no order waits long to be saved."""
    now = timezone.now()
    seen = Q(read_at__isnull=False) | Q(sent_at__isnull=False)
    old = Q(created_at__lt=now - KEEP_UNSEEN) | (seen & Q(created_at__lt=now - KEEP_SEEN))
    ids = Notice.objects.filter(old, due_at=None).order_by("pk").values_list("pk", flat=True)
    last = 0
    while batch := list(ids.filter(pk__gt=last)[:PRUNE_BATCH]):
        Notice.objects.filter(pk__in=batch).delete()
        last = batch[-1]
