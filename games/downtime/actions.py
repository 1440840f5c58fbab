"""Noticing downtime: a process falls silent or answers nobody, a write fails, or the clock jumps."""

import logging
import secrets
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from threading import Event, Lock, Thread

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.core.errors import Busy
from games.core.site import refresh_identity
from games.downtime.steps import WEB_GAP, clock_went_back, queue_turns_hit_by
from games.models import Heartbeat, Outage, Turn
from nomicweb.ops import arrivals

logger = logging.getLogger(__name__)

SWEEP = "sweep"
SWEEP_GAP = timedelta(minutes=1)
"""Players can still order while the sweep is away, so it is allowed a longer silence than the web."""
KEEP_OUTAGES = timedelta(days=30)

_unsaved: deque[Outage] = deque(maxlen=1000)
"""What this process has noticed. The database may be what failed, so the next beat saves it."""
_saving = Lock()
"""In `nomicweb serve` two threads beat."""


def beat(name: str, busy_since: datetime | None = None) -> None:
    """Note that a process is alive, and record any outage that has ended."""
    now, gap = timezone.now(), SWEEP_GAP if name == SWEEP else WEB_GAP
    _save_noticed()
    steady = Heartbeat.objects.filter(name=name, at__range=(now - gap, now + WEB_GAP))
    if not steady.update(at=now, busy_since=busy_since):
        with transaction.atomic():
            last, _ = Heartbeat.objects.select_for_update().get_or_create(name=name, defaults={"at": now})
            if last.at < now - gap:
                _record(Outage(began_at=last.busy_since or last.at, ended_at=now))
            Heartbeat.objects.filter(name=name).update(at=now, busy_since=busy_since)
        if last.at > now + WEB_GAP:
            clock_went_back(now, last.at)
    if name != SWEEP:
        _remove_dead_processes(now)


def caught_up_to(moment: datetime) -> bool:
    """Whether every process has been seen since then, and has dealt with the requests that came before."""
    return not Heartbeat.objects.filter(Q(at__lt=moment) | Q(busy_since__lte=moment)).exists()


def wait_for_the_web() -> None:
    """Give the web a moment to pass this second's deadlines, or their turns wait for the next sweep."""
    second = timezone.now().replace(microsecond=0)
    if Turn.objects.filter(due_at=second).exists():
        for _ in range(25):
            if caught_up_to(second):
                return
            time.sleep(0.02)


@contextmanager
def failure_is_downtime(game_id: int) -> Iterator[None]:
    """An order that could not be saved is an outage of its game, however brief."""
    began = timezone.now()
    try:
        yield
    except (Busy, DatabaseError, InterfaceError):
        _unsaved.append(Outage(began_at=began - WEB_GAP, ended_at=timezone.now(), game_id=game_id))
        raise


def prune_outages() -> None:
    Outage.objects.filter(ended_at__lt=timezone.now() - KEEP_OUTAGES).delete()


def start_beating(stop: Event) -> None:
    """Start a web process's two threads. The beats go on while a probe is stuck in the queue."""
    probed = Event()
    Thread(target=_keep_probing, args=[stop, probed], name="probe", daemon=True).start()
    Thread(target=_keep_beating, args=[stop, probed], name="heartbeat", daemon=True).start()


def _keep_probing(stop: Event, probed: Event) -> None:
    answered = timezone.now()
    while True:
        with suppress(OSError), arrivals.probe():
            before, answered = answered, timezone.now()
            if answered - before > WEB_GAP:
                _unsaved.append(Outage(began_at=before - WEB_GAP, ended_at=answered))
        probed.set()
        if stop.wait(1.002 - time.time() % 1):
            return


def _keep_beating(stop: Event, probed: Event) -> None:
    name, saved, failing = f"web-{secrets.token_hex(3)}", timezone.now(), False
    while not stop.is_set():
        try:
            if failing:
                _record(Outage(began_at=saved, ended_at=timezone.now()))
            beat(name, arrivals.busy_since())
            saved, failing = timezone.now(), False
            refresh_identity()
        except (DatabaseError, InterfaceError):
            logger.warning("The web heartbeat could not write to the database")
            connection.close()
            failing = True
        probed.wait(1.5)
        probed.clear()
        arrivals.wait_for_those_ahead()
    connection.close()


def _save_noticed() -> None:
    """Those so far, in one write. On a swamped site more keep coming, and no turn resolves without a beat."""
    with _saving:
        if noticed := list(_unsaved):
            with transaction.atomic():
                for outage in noticed:
                    outage.pk = None  # An earlier try may have been rolled back.
                    _record(outage)
            for _ in noticed:
                _unsaved.popleft()


def _remove_dead_processes(now: datetime) -> None:
    """Whatever requests a web process had were lost with it, so its end is an outage however short."""
    for dead in Heartbeat.objects.exclude(name=SWEEP).exclude(at__range=(now - WEB_GAP, now + SWEEP_GAP)):
        with transaction.atomic():
            if Heartbeat.objects.filter(name=dead.name, at=dead.at).delete()[0] and dead.at < now:
                _record(Outage(began_at=dead.busy_since or dead.at, ended_at=now))


def _record(outage: Outage) -> None:
    outage.save()
    queue_turns_hit_by(outage)
