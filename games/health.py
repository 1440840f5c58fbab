"""The figures behind /healthz."""

from datetime import datetime, timedelta

from django.db.models import Min

from games.models import Heartbeat, Turn


def age_of_last_sweep(now: datetime) -> timedelta | None:
    last = Heartbeat.objects.filter(name="sweep").first()
    return now - last.at if last else None


def age_of_oldest_overdue_turn(now: datetime) -> timedelta | None:
    oldest = Turn.objects.overdue(now).aggregate(oldest=Min("deadline"))["oldest"]
    return now - oldest if oldest else None
