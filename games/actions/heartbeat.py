"""Noticing downtime: the sweep or the web falls silent for over a minute, or the clock jumps."""

import logging
import time
from datetime import timedelta
from threading import Event

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Outage, Turn

logger = logging.getLogger(__name__)

GAP = timedelta(minutes=1)
AFTERMATH = timedelta(hours=1)
"""A deadline this soon after an outage counts as hit by it."""
KEEP_OUTAGES = timedelta(days=30)


def beat(name: str) -> None:
    """Note that the "web" or the "sweep" is alive, and record an outage if it had not been."""
    now = timezone.now()
    steady = Heartbeat.objects.filter(name=name, at__range=(now - GAP, now + GAP))
    if steady.update(at=Greatest("at", Value(now))):
        return
    with transaction.atomic():
        last, _ = Heartbeat.objects.select_for_update().get_or_create(name=name, defaults={"at": now})
        if abs(now - last.at) > GAP:
            Outage.objects.create(began_at=now - abs(now - last.at), ended_at=now)
            # Have the sweep queue each turn that may need to move, so players hear before its deadline.
            Turn.objects.overdue(now + AFTERMATH).update(due_at=now)
            last.at = now
            last.save()


def prune_outages() -> None:
    Outage.objects.filter(ended_at__lt=timezone.now() - KEEP_OUTAGES).delete()


def keep_beating(stop: Event) -> None:
    """Run in a thread of each web process.

    A turn with orders missing waits for a beat later than its deadline, which proves that its players could
    have reached the site. Deadlines fall on whole seconds, so beating just after each keeps that wait short.
    """
    while True:
        try:
            beat("web")
        except (DatabaseError, InterfaceError):
            logger.warning("The web heartbeat could not reach the database")
            connection.close()
        if stop.wait(1.002 - time.time() % 1):
            connection.close()
            return
