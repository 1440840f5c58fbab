"""The one-process set-up: how soon it answers, and how much memory it holds."""

import statistics
import subprocess
import time

from benchmarks.figures import Figure
from tests.support import cast
from tests.support.mail import endless_greeting
from tests.support.servers import Serve, fetch
from tests.support.site import Site, using_database

PATHS = ("/", "/games/", "/zine/", "/map/", "/rules/cottaging/", "/rules/mornington/", "/accounts/login/")
SETTLE_SECONDS = 5
NOISE_MB = 1
BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}
"""An installed site keeps its compiled modules, whatever the developer's shell says."""


def measure(rig):
    folder = rig.folder / "serve"
    first, *later = (_seconds_to_answer(folder) for _ in range(1 + rig.scale.rounds))
    ready = statistics.median(later)
    yield Figure("One process: first start, with migrations", f"{first:.1f} s")
    yield Figure("One process: a later start", f"{ready:.1f} s", "under 3 s", ready < 3)
    stop = _seconds_to_stop(folder)
    yield Figure("One process: stopping while a mail server hangs", f"{stop:.1f} s", "5 s", stop <= 5)
    with Serve(folder, **BYTECODE) as serve:
        for path in PATHS * 10:
            _visit(serve, path)
        time.sleep(SETTLE_SECONDS)
        before = resident_megabytes(serve)
        time.sleep(rig.scale.idle_seconds)
        after = resident_megabytes(serve)
    yield Figure("One process: memory after some pages", f"{after:.0f} MB", "under 200 MB", after < 200)
    yield Figure(
        f"One process: growth in {rig.scale.idle_seconds} s idle",
        f"{after - before:.2f} MB",
        f"under {NOISE_MB} MB",
        after - before < NOISE_MB,
    )


def _seconds_to_answer(folder):
    began = time.perf_counter()
    with Serve(folder, **BYTECODE) as serve:
        _visit(serve, "/")
        return time.perf_counter() - began


def _seconds_to_stop(folder):
    with endless_greeting() as (url, called), Site(folder, EMAIL_URL=url, **BYTECODE) as site:
        with using_database(f"sqlite:///{site.database}"):
            cast.running()
        if not called.wait(60):
            raise TimeoutError("The site sent no mail")
        began = time.perf_counter()
        site.stop()
        return time.perf_counter() - began


def _visit(serve, path):
    if (status := fetch(serve.url + path).status) != 200:
        raise RuntimeError(f"{path} answered {status}")


def resident_megabytes(serve):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(serve.process.pid)])) * 1024 / 1e6
