"""The figures behind /healthz."""

from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Min

from games.models import Heartbeat, Outage, Turn


def try_a_write(now: datetime) -> None:
    """Raise as saving an order would: a full or read-only database still answers reads.

    A success is trusted for a second, so that a flood of checks cannot keep orders from SQLite's write lock.
    """
    if not cache.get("health:written"):
        with transaction.atomic():
            Outage.objects.create(began_at=now, ended_at=now).delete()
        cache.set("health:written", True, 1)


def age_of_last_sweep(now: datetime) -> timedelta | None:
    last = Heartbeat.objects.filter(name="sweep").first()
    return now - last.at if last else None


def age_of_oldest_overdue_turn(now: datetime) -> timedelta | None:
    oldest = Turn.objects.overdue(now).aggregate(oldest=Min("deadline"))["oldest"]
    return now - oldest if oldest else None
