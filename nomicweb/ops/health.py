"""/healthz, for uptime monitors."""

from datetime import timedelta

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.downtime.actions import SWEEP_GAP
from games.downtime.queries import age_of_last_sweep, age_of_oldest_overdue_turn, try_a_write
from nomicweb.celery import app

MOST_OVERDUE = timedelta(minutes=5)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    now = timezone.now()
    try:
        try_a_write(now)
        sweep, overdue = age_of_last_sweep(now), age_of_oldest_overdue_turn(now)
        database = True
    except (DatabaseError, InterfaceError):
        sweep, overdue, database = None, None, False
    broker = _broker_answers()
    ok = broker and sweep is not None and sweep <= SWEEP_GAP and (overdue is None or overdue <= MOST_OVERDUE)
    figures = {
        "ok": ok,
        "database": database,
        "broker": broker,
        "last_sweep_seconds": _seconds(sweep),
        "oldest_overdue_turn_seconds": _seconds(overdue),
    }
    return JsonResponse(figures, status=200 if ok else 503)


def _broker_answers() -> bool:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except Exception:  # Each transport has errors of its own, and any of them means no.
        return False
    return True


def _seconds(age: timedelta | None) -> float | None:
    return None if age is None else round(max(age.total_seconds(), 0), 1)
