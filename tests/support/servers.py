"""Real servers on loopback, for the tests, the drills and the benchmarks. Each is a context manager."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parents[2]
SITE_VARIABLES = ("NOMICWEB_", "DJANGO_", "CELERY_", "EMAIL_", "DATABASE_URL", "REDIS_URL", "SITE_URL")
SITE_VARIABLES += ("SECRET_KEY", "ALLOWED_HOSTS", "TRUSTED_PROXIES", "WEB_CONCURRENCY", "OUTBOUND_HOSTS")
SITE_VARIABLES += ("MAILBOX_URL",)

Answer = namedtuple("Answer", "status headers text")


class MissingProgram(Exception):
    """A program that is not installed. The message says how to get it."""


def find_program(names, package, folders=()):
    search = os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])
    for name in names:
        if found := shutil.which(name, path=search):
            return Path(found)
    raise MissingProgram(f"{package} is not installed: `apt install {package}` or `brew install {package}`")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what="the condition", timeout=60, pause=0.05):
    """Return the first true result of `condition()`."""
    give_up = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(pause)
    return result


def accepts_connections(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def environment(**variables):
    """This process's environment without its site settings, and with this Python's commands first."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    ours = {"PATH": path, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"}
    ours["NOMICWEB_CACHE"] = str(ROOT / ".static_cache")  # Or each new site would collect its static files.
    return kept | ours | {name: str(value) for name, value in variables.items()}


def nomicweb(*words, env, check=True):
    """Run the `nomicweb` command to its end."""
    command = [sys.executable, "-m", "nomicweb", *map(str, words)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
    if check and done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done


class Process:
    """A program and its children, which can be killed and started again. Its output goes to `log`."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **options):
        self.command = [str(word) for word in command]
        self.log = Path(log)
        self.options = options
        self.process = None

    def is_ready(self):
        return True

    def start(self):
        self.launch()
        try:
            wait_until(lambda: self.is_ready() or self.process.poll() is not None, self.command)
            if self.process.poll() is not None:
                raise RuntimeError(f"{self.command} stopped:\n{self.output()}")
        except BaseException:
            self.kill()
            raise
        return self

    def launch(self):
        """Start without waiting."""
        with self.log.open("a") as log:
            self.log_start = log.tell()
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                **{"process_group": 0} | self.options,
            )

    def output(self):
        """What it has printed since it was last started."""
        return self.log.read_bytes()[self.log_start :].decode(errors="replace")

    def kill(self):
        if self.process and self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()
        return self.process.returncode

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Redis(Process):
    """Keeps nothing on disk, as in docker-compose.yml."""

    def __init__(self, folder):
        program = find_program(["redis-server", "valkey-server"], "redis")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(command, Path(folder) / "redis.log", cwd=folder)

    def is_ready(self):
        return accepts_connections(self.port)


class Postgres(Process):
    """A new cluster. `durable=False` turns fsync off, which suits tests but no measurement."""

    stop_signal = signal.SIGINT

    def __init__(self, *, durable=True):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = find_program(["initdb"], "postgresql", debian).resolve()
        self.folder = Path(tempfile.mkdtemp(prefix="nomicweb-postgres-"))
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        data = self.folder / "data"
        create = [initdb, "-D", data, "-U", "nomicweb", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, check=True, capture_output=True, **options)
        self.port = free_port()
        command = [initdb.with_name("postgres"), "-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__(command if durable else [*command, "-F"], self.folder / "log", **options)

    def url(self, database="postgres"):
        return f"postgres://nomicweb@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False

    def create(self, database, template="template1"):
        """Make a database and return its URL."""
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{database}" TEMPLATE "{template}"')
        return self.url(database)

    def crash(self):
        """Stop with no checkpoint, so that the next start recovers from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Serve(Process):
    """`nomicweb serve` on a data folder. Further keywords are environment variables."""

    def __init__(self, folder, *flags, program=(sys.executable, "-m", "nomicweb"), **variables):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self.env = environment(NOMICWEB_DATA=self.folder, **variables)
        command = [*program, "serve", "--port", self.port, "--data", self.folder, *flags]
        super().__init__(command, self.folder / "serve.log", env=self.env, cwd=self.folder)

    def is_ready(self):
        return "Ctrl+C" in self.output()


def fetch(url, data=None, headers=None, method=None):
    """The status, headers and text of an answer, whatever its status. No redirect or proxy is followed."""
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=60)) as connection:
        path = f"{parts.path}?{parts.query}" if parts.query else parts.path
        connection.request(method or ("POST" if data else "GET"), path, data, headers or {})
        answer = connection.getresponse()
        return Answer(answer.status, answer.headers, answer.read().decode(errors="replace"))
