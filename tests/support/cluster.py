"""The production set-up as plain processes, started with the very commands in docker-compose.yml."""

import secrets
import shlex
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.support.servers import ROOT, Process, accepts_connections, environment, free_port, wait_until

SERVICES = ("web", "beat", "sweep", "turns", "computers", "mail", "webhooks")
# Production answers plain HTTP only from behind a proxy that says it came by HTTPS.
PROXIED = {"X-Forwarded-Proto": "https"}


def _compose():
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def compose_command(service):
    return shlex.split(_compose()[service]["command"])


def compose_services():
    """All those of the site's own that keep running."""
    return [name for name, service in _compose().items() if "build" in service and service["restart"] != "no"]


class Cluster:
    """Runs the named services, a name given twice being run twice, on a database and a Redis.

    `processes` has them as "web 1", "web 2" and so on, `urls` has the web processes' addresses, and `env`
    suits any other command for the same site. Further keywords are environment variables.
    """

    def __init__(self, folder, database_url, redis_url, services=SERVICES, **variables):
        self.folder = Path(folder)
        production = {
            "NOMICWEB_PRODUCTION": "true",
            "SECRET_KEY": secrets.token_urlsafe(48),
            "ALLOWED_HOSTS": "localhost",
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
        }
        self.env = environment(**production | variables)
        self.ports = []
        self.processes = {}
        for place, service in enumerate(services):
            name = f"{service} {services[: place + 1].count(service)}"
            self.processes[name] = self._process(name, compose_command(service))
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports]

    def _process(self, name, command):
        if "--bind" in command:
            self.ports.append(free_port())
            command[command.index("--bind") + 1] = f"127.0.0.1:{self.ports[-1]}"
        return Process(command, self.folder / f"{name.replace(' ', '-')}.log", env=self.env, cwd=self.folder)

    def migrate(self):
        migration = self._process("migrate", compose_command("migrate"))
        migration.launch()
        if migration.process.wait():
            raise RuntimeError(migration.output())

    def output(self):
        return "".join(f"--- {name}\n{process.log.read_text()}" for name, process in self.processes.items())

    def __enter__(self):
        with ExitStack() as running:
            for process in self.processes.values():
                running.callback(process.kill)
                process.launch()
            wait_until(lambda: all(map(accepts_connections, self.ports)), "gunicorn")
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()
