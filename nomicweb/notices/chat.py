"""Posting news to chat channels, and switching off those that are dead."""

from datetime import timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from nomicweb.notices import outbound, outbox
from nomicweb.notices.chat_services import LONGEST_TEXT, SERVICES, request_for
from nomicweb.notices.models import ChatHook, ChatPost, Notice

BATCH = 32
MOST_POSTS = 20
FIRST_WAIT = timedelta(seconds=15)
LONGEST_WAIT = timedelta(hours=1)
MOST_FAILURES = 12
"""In a row, which takes about four hours."""


class Parcel(NamedTuple):
    """A hook's oldest posts, which go as one message so that a quick game keeps within a service's limits."""

    hook: ChatHook
    posts: list[ChatPost]


def deliver_due() -> None:
    now = timezone.now()
    waiting = ChatHook.objects.filter(is_on=True, pk__in=ChatPost.objects.values("hook"))
    due = waiting.exclude(retry_at__range=(now, now + LONGEST_WAIT)).order_by("failures", "pk")
    parcels = [parcel for hook in due[:BATCH] if (parcel := _parcel(hook)).posts]
    for parcel, outcome in zip(parcels, outbound.side_by_side(_send, parcels), strict=True):
        _record(parcel, outcome)


def _parcel(hook: ChatHook) -> Parcel:
    posts = list(hook.posts.all()[:MOST_POSTS])
    fitting = sum(size <= LONGEST_TEXT for size in accumulate(len(post.text) + 2 for post in posts))
    return Parcel(hook, posts[: max(fitting, 1)])


def _send(parcel: Parcel) -> outbound.Outcome:
    hook, posts = parcel
    name = f"nomicweb-{posts[0].created_at.timestamp():.0f}-{posts[0].pk}-{posts[-1].pk}"
    request = request_for(hook, "\n\n".join(post.text for post in posts), name)
    with outbound.Session(SERVICES[hook.service].hosts) as session:
        return outbound.attempt(lambda: session.send(session.prepare_request(request)))


@transaction.atomic
def _record(parcel: Parcel, outcome: outbound.Outcome) -> None:
    hook, row = parcel.hook, ChatHook.objects.filter(pk=parcel.hook.pk)
    if outcome.worked:
        row.update(failures=0, retry_at=None, outcome=outcome.words)
        ChatPost.objects.filter(pk__in=[post.pk for post in parcel.posts]).delete()
    elif not outcome.is_hopeless and hook.failures + 1 < MOST_FAILURES:
        wait = min(FIRST_WAIT * 2**hook.failures, LONGEST_WAIT)
        row.update(failures=hook.failures + 1, retry_at=timezone.now() + wait, outcome=outcome.words)
    elif row.update(is_on=False, outcome=outcome.words):
        hook.posts.all().delete()
        subject = f"Your {hook.get_service_display()} channel is switched off"
        body = f"A post could not be made. {outcome.words} Once it is mended, a test switches it on again."
        outbox.send(
            [Notice(user_id=hook.owner_id, kind=Notice.Kind.CHAT, subject=subject, body=body, path=hook.path)]
        )
