"""The two set-ups."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.cluster import Cluster, compose_services
from tests.support.servers import Postgres, Process, Redis, Serve, nomicweb

DOUBLED = ("web", "beat", "sweep", "turns")


@dataclass(frozen=True)
class Host:
    urls: list[str]
    database_url: str
    processes: dict[str, Process]
    env: dict[str, str]
    postgres: Postgres | None = None
    redis: Redis | None = None

    @property
    def web(self) -> list[Process]:
        return [process for name, process in self.processes.items() if name.startswith(("web ", "serve"))]

    def pipe(self, message: bytes) -> bool:
        """Whether `nomicweb receive-mail` took it."""
        command = [sys.executable, "-m", "nomicweb", "receive-mail"]
        return not subprocess.run(command, input=message, env=self.env, capture_output=True).returncode

    def halt(self) -> None:
        """Leave only the database, so that nothing changes under the audit."""
        for process in self.processes.values():
            process.kill()


@contextmanager
def production(folder: Path, *, is_short: bool, **variables: object) -> Iterator[Host]:
    """It leaves PostgreSQL's log and a copy of its data in the folder."""
    services = compose_services()
    services += [name for name in services if name in (("web",) if is_short else DOUBLED)]
    with _apart(Postgres()) as postgres, _apart(Redis(folder)) as broker:
        url = postgres.create("drill")
        cluster = Cluster(
            folder, url, broker.url, services, WEB_CONCURRENCY=1, NOMICWEB_DATA=folder, **variables
        )
        cluster.migrate()
        for process in cluster.processes.values():
            _apart(process)
        try:
            with cluster:
                yield Host(cluster.urls, url, cluster.processes, cluster.env, postgres, broker)
        finally:
            postgres.stop()
            shutil.copytree(postgres.folder, folder / "postgres")


@contextmanager
def one_process(folder: Path, *, is_short: bool, **variables: object) -> Iterator[Host]:
    serve = _apart(Serve(folder, **variables))
    nomicweb("manage", "migrate", env=serve.env)
    with serve:
        url = f"sqlite:///{folder / 'nomicweb.sqlite3'}"
        yield Host([f"http://127.0.0.1:{serve.port}"], url, {"serve": serve}, serve.env)


def _apart(process: Process) -> Process:
    """In a session of its own, which Linux gives a share of the processor as it would a container.

    Otherwise anything else that is running can starve the workers that Compose starts with `nice`.
    """
    process.options |= {"start_new_session": True, "process_group": None}
    return process


SET_UPS = {"production": production, "one-process": one_process}
