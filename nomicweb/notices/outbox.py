"""The one way to tell a player something."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from nomicweb.notices.models import ChatHook, ChatPost, Device, Notice, Push

KEEP_SEEN = timedelta(days=90)
KEEP_UNSEEN = timedelta(days=366)
PRUNE_BATCH = 900
URGENT_KINDS = (
    Notice.Kind.RECEIPT,
    Notice.Kind.ANSWER,
    Notice.Kind.ACCOUNT,
    Notice.Kind.YOUR_TURN,
    Notice.Kind.REMINDER,
)
UNPUSHED_KINDS = (Notice.Kind.ACCOUNT, Notice.Kind.ANSWER)


def send(notices: Iterable[Notice]) -> None:
    """Store unsaved notices inside the caller's transaction.

    Neither the broker nor any outside server is called: each channel's task finds the rows later.
    """
    notices = list(notices)
    for notice in notices:
        if notice.kind in URGENT_KINDS:
            notice.priority = Notice.Priority.URGENT
    stored = Notice.objects.bulk_create(notices)
    Push.objects.bulk_create(
        Push(device=device, notice=notice)
        for device in Device.objects.filter(user__in={each.user_id for each in stored}).select_related("user")
        for notice in stored
        if notice.user_id == device.user_id
        and notice.kind not in (*device.user.muted_push_kinds, *UNPUSHED_KINDS)
    )


def letter(
    address: str,
    subject: str,
    body: str = "",
    *,
    key: str,
    priority: Notice.Priority = Notice.Priority.BULK,
    **fields: Any,
) -> Notice:
    """A letter to a bare address, for `send_once`. The caller answers for the address having agreed to it.

    The other fields are a notice's: `enclosure` for a long text that many are sent, `postscript`, `path`,
    `topic` to thread it, and `headers`. A List-Unsubscribe header's link is also put at the letter's foot.
    """
    return Notice(
        kind=Notice.Kind.LETTER,
        address=address,
        subject=subject,
        body=body,
        key=key,
        priority=priority,
        **fields,
    )


def send_once(letters: Iterable[Notice]) -> None:
    """Store those whose keys are new, inside the caller's transaction. A key is kept for at least 90 days."""
    Notice.objects.bulk_create(letters, batch_size=500, ignore_conflicts=True)


def post(topic: str, write: Callable[[], str]) -> None:
    """Store public news for the topic's chat channels, if it has any, inside the caller's transaction."""
    if hooks := list(ChatHook.objects.filter(topic=topic, is_on=True).values_list("pk", flat=True)):
        text = write()
        ChatPost.objects.bulk_create(ChatPost(hook_id=hook, text=text) for hook in hooks)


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
