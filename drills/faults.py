"""The faults. Each is made on a process, a file or a server that the drill itself started."""

import os
import random
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread

import redis
from django.db import connection, transaction

from drills.hosts import Host
from drills.outside import Outside
from games.models import Game
from tests.support.servers import Process, find_program

KILLED_IF_SHORT = ("web 1", "turns 1", "sweep 1", "replies 1", "serve")
SERVERS = ("mail", "mailbox", "push", "chat")
OUTAGE_SECONDS = 65
STALL_SECONDS = 7
"""The site takes five for an outage."""


class Faults:
    """`kinds` has each by name. A server hangs in the background, and the rest return when they are over."""

    def __init__(self, host: Host, outside: Outside, *, is_short: bool) -> None:
        self.host, self.outside, self.is_short = host, outside, is_short
        self.outages, self.clock = outside.evidence.outages, outside.clock
        self.hangs: dict[str, Thread] = {}
        self.ending = Event()
        self.prlimit = find_program(["prlimit"], "util-linux")
        self.kinds: dict[str, Callable[[], None]] = {
            f"kill {name}": partial(self.kill, [process])
            for name, process in host.processes.items()
            if not is_short or name in KILLED_IF_SHORT
        }
        if host.postgres:
            self.kinds["empty Redis"] = self.empty_redis
            self.kinds["kill Redis"] = partial(self.kill, [host.redis])
            self.kinds["crash PostgreSQL"] = self.crash_postgres
        self.kinds |= {
            "fill the disk": self.fill_disk,
            "freeze the database": self.freeze_database,
            "hold a lock": self.hold_lock,
            "step the clock forward": partial(self.step_clock, 1),
            "step the clock back": partial(self.step_clock, -1),
            **{f"hang the {server} server": partial(self.hang, server) for server in SERVERS},
        }

    def kill(self, processes: list[Process], seconds: float | None = None) -> None:
        for process in processes:
            process.kill()
        with self._outage(is_one=processes[0] in self.host.web):
            time.sleep(seconds or random.random())
        for process in processes:
            process.start()

    def long_outage(self) -> None:
        self.kill(self.host.web, OUTAGE_SECONDS)

    def empty_redis(self) -> None:
        with redis.Redis.from_url(self.host.redis.url) as client:
            client.flushall()

    def crash_postgres(self) -> None:
        self.host.postgres.crash()
        self.host.postgres.start()

    def fill_disk(self) -> None:
        """No write to any file succeeds. PostgreSQL then stops, as when its log's disk is full."""
        writer = self._database_process()
        self._limit_file_size(writer, "0")
        with self._outage():
            time.sleep(self._seconds(3, 10))
        self._limit_file_size(writer, "unlimited")
        if postgres := self.host.postgres:
            self.crash_postgres() if postgres.process.poll() is None else postgres.start()

    def freeze_database(self) -> None:
        with _frozen(self._database_process()), self._outage():
            time.sleep(self._seconds(STALL_SECONDS, 15))

    def hold_lock(self) -> None:
        """On the rows of the three games that are next due. SQLite has only the one lock, on everything."""
        soonest = Game.objects.in_play().order_by("turn__deadline").values_list("pk", flat=True)[:3]
        with transaction.atomic():
            list(Game.objects.filter(pk__in=list(soonest)).select_for_update())
            time.sleep(self._seconds(STALL_SECONDS, 15))
        connection.close()

    def step_clock(self, direction: int) -> None:
        with self._outage(is_one=direction > 0):
            self.clock.step(direction * self._seconds(STALL_SECONDS + 1, 45))
        if direction < 0:  # Those times are now to come again, with the site up.
            now = time.time()
            self.outages[:] = [(began, min(ended, now - 1)) for began, ended in self.outages]

    def hang(self, server: str) -> None:
        if server not in self.hangs or not self.hangs[server].is_alive():
            self.hangs[server] = Thread(target=self._hang, args=[server])
            self.hangs[server].start()

    def end(self) -> None:
        self.ending.set()
        for hang in self.hangs.values():
            hang.join()

    def _hang(self, server: str) -> None:
        if server == "mailbox":
            with _frozen(self.outside.mailbox):
                self.ending.wait(self._seconds(STALL_SECONDS, 80))
        else:
            self.outside.hanging.add(server)
            self.ending.wait(self._seconds(STALL_SECONDS, 30))
            self.outside.hanging.remove(server)

    def _seconds(self, least: float, most: float) -> float:
        return least if self.is_short else random.uniform(least, most)

    def _database_process(self) -> Process:
        return self.host.postgres or self.host.processes["serve"]

    def _limit_file_size(self, process: Process, size: str) -> None:
        for pid in _family(process.process.pid):
            # As its own user, who needs no privilege for it. A child may have ended meanwhile.
            command = [self.prlimit, f"--pid={pid}", f"--fsize={size}:"]
            is_parent = pid == process.process.pid
            user = process.options.get("user")
            subprocess.run(command, user=user, capture_output=True, check=is_parent and size == "0")

    @contextmanager
    def _outage(self, *, is_one: bool = True) -> Iterator[None]:
        """If the clock has been put back, the times that it had already read passed with the site up."""
        began = self.clock.latest()
        yield
        if is_one:
            self.outages.append((began, time.time()))


@contextmanager
def _frozen(process: Process) -> Iterator[None]:
    stopped = []
    try:
        for pid in _family(process.process.pid):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
                stopped.append(pid)
        yield
    finally:
        for pid in stopped:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)


def _family(pid: int) -> Iterator[int]:
    """A process and then its children, which PostgreSQL puts in groups of their own."""
    yield pid
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                yield int(stat.parent.name)
