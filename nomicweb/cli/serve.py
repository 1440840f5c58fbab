"""`nomicweb serve`: the web server, Celery's worker and beat in one process, with no Redis."""

import argparse
import errno
import os
import shlex
import shutil
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import connections
from filelock import FileLock, Timeout

from nomicweb.cli import CommandError
from nomicweb.cli.site import add_data_argument, site_in, usable_folder
from nomicweb.ops import arrivals
from nomicweb.ops.collector import share_one_heap, spare_the_collector
from nomicweb.ops.web_server import WebServer

DEMO_MADE = "demo-made"
STOP_SECONDS = 3
"""Work still going on after this, such as a letter to a server that hangs, is left for the next start."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="0 takes any free port (default: %(default)s)"
    )
    add_data_argument(parser)
    parser.add_argument("--demo", action="store_true", help="serve demo games, kept apart in DIR/demo")
    parser.add_argument(
        "--keep-backups",
        type=int,
        default=0,
        metavar="N",
        help="back up each night into DIR/backups, and keep the latest N",
    )


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if args.keep_backups < 0:
        raise CommandError("--keep-backups takes the number of nights to keep, such as 14.")
    folder = usable_folder(args.data / "demo" if args.demo else args.data)
    with _sole_use_of(folder), _listen(args.port) as listener:
        address = f"http://localhost:{listener.getsockname()[1]}"
        _set_environment(address, demo=args.demo)
        demo_wanted = args.demo and not (folder / DEMO_MADE).exists()
        if demo_wanted:
            _clear_half_made_demo(folder)
        with site_in(folder):
            call_command("migrate", verbosity=0, interactive=False)
            greeting = _greeting(address, folder)
            if demo_wanted:
                print("Playing the demo games. Only the first start does this.", flush=True)
                call_command("demo")
                (folder / DEMO_MADE).touch()
            connections.close_all()
            return _serve(listener, greeting, args.keep_backups)


@contextmanager
def _sole_use_of(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "serve.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise CommandError(
            f"Another `nomicweb serve` is using {folder}. Stop it, or choose another folder with --data."
        ) from None
    except OSError as error:
        raise CommandError(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Ports run from 1 to 65535.")
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise CommandError(f"Port {port} {reason}. Choose another with --port.") from error


def _set_environment(address: str, *, demo: bool) -> None:
    os.environ.pop("REDIS_URL", None)
    if demo:
        # Demo games must never reach a real site's database or anyone's mail.
        os.environ.pop("DATABASE_URL", None)
        for name in ("EMAIL_URL", "EMAIL_REPLY_TO", "MAILBOX_URL"):
            os.environ.pop(name, None)
    if not os.environ.get("ALLOWED_HOSTS"):
        os.environ.setdefault("SITE_URL", address)


def _clear_half_made_demo(folder: Path) -> None:
    """Only a database that an interrupted --demo began is removed, never one that was there before."""
    begun = folder / "demo-begun"
    files = list(folder.glob("nomicweb.sqlite3*"))
    if files and not begun.exists():
        raise CommandError(f"{folder} holds a site that is not a demo. Choose another folder with --data.")
    for path in files:
        path.unlink()
    begun.touch()


def _greeting(address: str, folder: Path) -> str:
    from nomicweb.ops.owner import OWNER, first_password  # Models need Django set up.

    lines = [f"Nomicweb is at {address}/"]
    if password := first_password(folder):
        lines += [
            f"You are its owner and first GM. Sign in at {address}/admin/",
            f"  username: {OWNER}",
            f"  password: {password}",
            "Keep the password or change it: once you have signed in, it is not shown again.",
        ]
    else:
        program = ["nomicweb"] if shutil.which("nomicweb") else [sys.executable, "-m", "nomicweb"]
        manage = [*program, "manage", "--data", str(folder)]
        lines += [
            f"GMs sign in at {address}/admin/",
            f"For a lost password: {shlex.join(manage)} changepassword USERNAME",
        ]
    return "\n".join([*lines, f"Its data is in {folder}. Ctrl+C stops it."])


def _serve(listener: socket.socket, greeting: str, keep_backups: int) -> int:
    share_one_heap()
    arrivals.probe_address = listener.getsockname()
    from nomicweb.ops.embedded import Background
    from nomicweb.ops.nightly import keep_backing_up
    from nomicweb.wsgi import application, stopping

    # Each query gives up the interpreter's lock. At the default of 5 ms, a thinking computer player would
    # keep a resolving turn waiting that long after every one.
    sys.setswitchinterval(0.0005)
    spare_the_collector()
    server = WebServer(application, listener)
    web = threading.Thread(target=server.run, name="web", daemon=True)
    background, status = Background(), 1
    try:
        background.start()
        web.start()
        if keep_backups:
            threading.Thread(target=keep_backing_up, args=[keep_backups, stopping], daemon=True).start()
        print(greeting, flush=True)
        while all(thread.is_alive() for thread in (web, *background.threads)):
            web.join(0.5)
        raise CommandError("Part of the site stopped by itself; the log above says why. Nothing is lost.")
    except KeyboardInterrupt:
        status = 0
        return status
    finally:
        stopping.set()
        # Python would wait for every task's thread before it exits.
        last_resort = threading.Timer(STOP_SECONDS, os._exit, [status])
        last_resort.daemon = True
        last_resort.start()
        background.stop()
        server.stop(STOP_SECONDS - 1)
        print("Stopped.", flush=True)
