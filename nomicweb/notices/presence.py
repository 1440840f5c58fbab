"""Who is at a page, so that they are not also sent what it has shown them."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from nomicweb.notices.models import Notice

EVERY_TOPIC = "all"
STILL_THERE_SECONDS = 8
LONGEST_WAIT = timedelta(seconds=30)
LOOK_AGAIN = timedelta(seconds=3)
KEEP_SECONDS = 600


class Visit(NamedTuple):
    at: float
    notice_id: int
    """The player's latest notice when the page was made."""
    shows_messages: bool


def note(user_id: int, topic: str, notice_id: int, *, shows_messages: bool) -> None:
    cache.set(_key(user_id, topic), Visit(time.time(), notice_id, shows_messages), KEEP_SECONDS)


def has_seen(notice: Notice) -> bool:
    return any(visit.notice_id >= notice.pk for visit in _visits(notice))


def is_about_to_see(notice: Notice) -> bool:
    """If so the notice waits, and is not dropped: they may have just put their phone away."""
    is_new = timezone.now() - notice.created_at < LONGEST_WAIT
    return is_new and any(time.time() - visit.at < STILL_THERE_SECONDS for visit in _visits(notice))


def _visits(notice: Notice) -> list[Visit]:
    """To the pages that would show it. The list of all a player's games shows only whose turn it is."""
    if not notice.topic or notice.user_id is None or notice.kind in (Notice.Kind.GM, Notice.Kind.ANSWER):
        return []
    topics = [notice.topic, EVERY_TOPIC] if notice.kind == Notice.Kind.YOUR_TURN else [notice.topic]
    visits = cache.get_many([_key(notice.user_id, topic) for topic in topics]).values()
    is_message = notice.kind in (Notice.Kind.MESSAGE, Notice.Kind.TALK)
    return [visit for visit in visits if visit.shows_messages or not is_message]


def _key(user_id: int, topic: str) -> str:
    return f"visit:{user_id}:{topic}"
