"""The two set-ups, and the faults that each is put through."""

import random
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import redis

from tests.support.cluster import Cluster
from tests.support.servers import Postgres, Process, Redis, Serve

SERVICES = ("web", "web", "beat", "beat", "sweep", "sweep", "turns", "turns", "computers", "mail")


@dataclass(frozen=True)
class Host:
    urls: list[str]
    database_url: str
    faults: dict[str, Callable[[], object]]
    web: list[Process]
    processes: list[Process]

    def halt(self):
        """Leave only the database, so that nothing changes under the audit."""
        for process in self.processes:
            process.kill()


@contextmanager
def production(folder, **variables):
    with Postgres() as postgres, Redis(folder) as broker:
        url = postgres.create("drill")
        cluster = Cluster(folder, url, broker.url, SERVICES, WEB_CONCURRENCY=1, **variables)
        cluster.migrate()
        processes = cluster.processes
        faults = {f"kill {name}": partial(_kill, process) for name, process in processes.items()}
        faults["empty Redis"] = partial(_empty, broker)
        faults["kill Redis"] = partial(_kill, broker)
        faults["crash PostgreSQL"] = partial(_crash, postgres)
        web = [processes["web 1"], processes["web 2"]]
        with cluster:
            yield Host(cluster.urls, url, faults, web, list(processes.values()))


@contextmanager
def one_process(folder, **variables):
    with Serve(folder, **variables) as serve:
        url = f"sqlite:///{folder / 'nomicweb.sqlite3'}"
        faults = {"kill serve": partial(_kill, serve)}
        yield Host([f"http://127.0.0.1:{serve.port}"], url, faults, [serve], [serve])


def outage(processes, seconds):
    """Keep them all down for so long, and return when that began and ended."""
    for process in processes:
        process.kill()
    began = time.time()
    time.sleep(seconds)
    ended = time.time()
    for process in processes:
        process.start()
    return began, ended


def _kill(process):
    return outage([process], random.uniform(0, 1))


def _empty(broker):
    with redis.Redis.from_url(broker.url) as client:
        client.flushall()


def _crash(postgres):
    postgres.crash()
    postgres.start()
