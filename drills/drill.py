"""One drill from start to audit."""

import pickle
import random
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.test import override_settings
from django.utils import timezone

from drills.audit import audit, left_undone
from drills.client import Client
from drills.clock import Clock
from drills.evidence import Evidence
from drills.faults import OUTAGE_SECONDS, Faults
from drills.figures import figures, played
from drills.hosts import SET_UPS, Host
from drills.outside import Outside
from drills.plans import Plan
from drills.players import Players
from drills.tables import seat_table
from nomicweb.notices.models import ChatHook, Notice, Push
from tests.support import zine
from tests.support.post import ORDERS
from tests.support.servers import fetch, wait_until
from tests.support.site import using_database

SUBSCRIBERS = 10
CALM_SECONDS = 45
"""At the end of a long drill's play, so that the retries that the last faults caused are under way."""


class Drill:
    """Makes this process follow the drill's clock for good, so each set-up needs a process of its own."""

    def __init__(self, set_up: str, plan: Plan, folder: Path) -> None:
        self.set_up, self.plan, self.folder = set_up, plan, folder
        self.began, self.evidence = time.monotonic(), Evidence()
        self.outside = Outside(self.evidence, Clock(folder))
        self.restarts = 0

    def run(self, **variables: str) -> tuple[dict[str, int], list[str]]:
        """Give the drill's figures, and the problems that its audit found."""
        with self._site(variables) as host:
            tables = [seat_table(number, self.outside) for number in range(self.plan.tables)]
            for number in range(SUBSCRIBERS):
                zine.subscriber(f"reader{number}@example.com")
            connection.close()  # It would not outlive PostgreSQL's crash.
            faults = Faults(host, self.outside, is_short=self.plan.is_short)
            with (
                _every(60, self._report_progress),
                _every(self.plan.seconds_between_issues, _publish_issue),
                Players(Client(host, self.outside, self.plan.most_at_once), tables, self.plan),
            ):
                try:
                    self._do_harm(faults)
                finally:
                    faults.end()
                if wanting := self._not_yet_played():
                    self.say(f"playing on for {', '.join(wanting)}")
                    self._wait(host, lambda: not self._not_yet_played(), 400)
            undone = self._wind_down(host)
            host.halt()
            (self.folder / "evidence.pickle").write_bytes(pickle.dumps(self.evidence))
            self.say("auditing")
            unproven = [f"{what}: none." for what in self._not_yet_played()]
            totals = figures(self.evidence) | {"Processes that stopped by themselves": self.restarts}
            return totals, [*unproven, *undone, *audit(self.evidence)]

    def say(self, news: str) -> None:
        """With the time since the start, and by the site's clock, which its logs go by."""
        minutes, seconds = divmod(round(time.monotonic() - self.began), 60)
        line = f"{self.set_up:11} {minutes:2}:{seconds:02} ({timezone.now():%H:%M:%S}) {news}"
        print(line, flush=True)
        with (self.folder / "drill.log").open("a") as log:
            print(line, file=log)

    @contextmanager
    def _site(self, variables: dict[str, str]) -> Iterator[Host]:
        outside = self.outside
        ours = {"SECRET_KEY": settings.SECRET_KEY, **outside.variables, **outside.clock.variables}
        with ExitStack() as stack:
            stack.enter_context(outside.running())
            set_up = SET_UPS[self.set_up](self.folder, is_short=self.plan.is_short, **ours | variables)
            host = stack.enter_context(set_up)
            stack.enter_context(using_database(host.database_url))
            stack.enter_context(
                override_settings(
                    MAIL_ENABLED=True, EMAIL_REPLY_TO=ORDERS, OUTBOUND_HOSTS=[outside.hooks.url]
                )
            )
            wait_until(lambda: all(map(_is_healthy, host.urls)), "/healthz", timeout=300, pause=0.5)
            yield host

    def _do_harm(self, faults: Faults) -> None:
        """Each kind of fault in turn, shuffled anew each time round, and halfway a long outage."""
        plan, host, began = self.plan, faults.host, time.monotonic()
        end, has_had_outage = began + plan.seconds, plan.is_short
        self._wait(host, lambda: sum(map(bool, list(self.evidence.attempts.values()))) > 2 * plan.tables, 60)
        if plan.seconds_between_faults is not None:
            # CI's machine may stall at any time, and that is a fault too.
            self.evidence.first_fault = 0 if plan.is_short else min(self.evidence.first_fault, time.time())
            due = time.monotonic()
            for name in _in_turn(list(faults.kinds), end - CALM_SECONDS):
                due += plan.seconds_between_faults * random.uniform(0.5, 1.5)
                self._wait(host, lambda: False, max(due - time.monotonic(), plan.seconds_between_faults / 4))
                self._inflict(name, faults.kinds[name])
                if not has_had_outage and time.monotonic() > began + plan.seconds / 2:
                    self._inflict(f"no web process for {OUTAGE_SECONDS} s", faults.long_outage)
                    has_had_outage = True
        self._wait(host, lambda: False, max(end - time.monotonic(), 5))

    def _not_yet_played(self) -> list[str]:
        return [what for what, count in played(self.evidence).items() if not count]

    def _inflict(self, name: str, fault: Callable[[], None]) -> None:
        self.say(name)
        self.evidence.faults[name] += 1
        try:
            fault()
        except Exception:
            self.evidence.mishaps.append(f"The drill could not {name}:\n{traceback.format_exc()}")
            self.say(self.evidence.mishaps[-1])

    def _wait(self, host: Host, condition: Callable[[], object], seconds: float) -> None:
        """Meanwhile start again whatever has stopped by itself, as Compose would."""

        def is_over() -> object:
            for name, process in host.processes.items():
                if process.process.poll() is not None:
                    self.say(f"{name} stopped by itself")
                    self.restarts += 1
                    process.launch()
            return condition()

        with suppress(TimeoutError):
            wait_until(is_over, timeout=seconds, pause=0.5)
        connection.close()

    def _wind_down(self, host: Host) -> list[str]:
        """Give the host time to finish what is due, and say what it did not."""
        self.say("winding down")
        due_by, undone = timezone.now(), []

        def is_done() -> bool:
            if self.plan.is_short:
                _skip_delays(due_by)
            unread = self.outside.mailbox.count()
            undone[:] = left_undone(due_by) + [f"{unread} replies are still in the mailbox."] * bool(unread)
            return not undone

        self._wait(host, is_done, 400 if self.plan.is_short else 200)
        return undone

    def _report_progress(self) -> None:
        attempts = [attempt for seat in list(self.evidence.attempts.values()) for attempt in seat]
        filed = sum(200 < attempt.status < 300 for attempt in attempts)
        late, failed = sum(each.status == 409 for each in attempts), sum(each.in_doubt for each in attempts)
        done = f"{self.evidence.faults.total()} faults, {len(self.evidence.mailed):,} letters"
        self.say(f"so far {filed:,} orders taken, {late:,} late, {failed:,} failed; {done}")


def _in_turn(names: list[str], until: float) -> Iterator[str]:
    """All of them once, however long that takes."""
    yield from random.sample(names, len(names))
    while True:
        for name in random.sample(names, len(names)):
            if time.monotonic() > until:
                return
            yield name


@contextmanager
def _every(seconds: float, job: Callable[[], None]) -> Iterator[None]:
    """In a thread. A job that meets a fault of the database is soon tried again."""
    stopping = Event()

    def repeat() -> None:
        pause = seconds
        while not stopping.wait(pause):
            pause = 3
            with suppress(DatabaseError, InterfaceError):
                job()
                pause = seconds
            connection.close()

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _publish_issue() -> None:
    zine.write()
    zine.publish()


def _skip_delays(due_by: datetime) -> None:
    """Bring forward the retries that a hang or a kill has put off by up to two minutes."""
    now = timezone.now()
    soon = (now, now + timedelta(minutes=2, seconds=15))
    Notice.objects.filter(created_at__lte=due_by, due_at__range=soon).update(due_at=now)
    Push.objects.filter(notice__created_at__lte=due_by, due_at__range=soon).update(due_at=now)
    ChatHook.objects.filter(retry_at__range=soon).update(retry_at=None)


def _is_healthy(url: str) -> bool:
    with suppress(OSError):
        return fetch(f"{url}/healthz").status == 200
    return False
