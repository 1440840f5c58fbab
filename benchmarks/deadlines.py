"""From deadline to published report, with every service of docker-compose.yml running and mail going out.

A report counts as published when another connection can see it, not at the time that it bears.
"""

import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import cycle

from django.db import connection, transaction

from benchmarks import stock
from benchmarks.figures import Figure, percentile
from benchmarks.pages import order_page, report_path
from games.models import Game, Turn
from nomicweb.notices.models import Notice
from tests.support.cluster import PROXIED, SERVICES
from tests.support.mail import MailServer
from tests.support.servers import fetch, wait_until
from tests.support.site import using_database

A_SECOND = 5
"""How many deadlines fall in each second of the steady run."""
GIVE_UP_SECONDS = 180
RUSH_SHARE = 35
"""The target is one part in so many of the bare view's rate."""


def measure(rig):
    database, scale = rig.database("deadlines"), rig.scale
    with using_database(database):
        Notice.objects.update(due_at=None)
        steady = stock.copy([rig.played.due], scale.deadline_seconds * A_SECOND)
        burst = stock.copy([rig.played.due], scale.burst)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
        with _mail_server() as mail, rig.site(database, SERVICES, EMAIL_URL=mail) as site:
            wait_until(lambda: fetch(f"{site}/healthz").status == 200, "/healthz")
            # A worker's first turn also pays for its imports, which a running site has long since done.
            report_delays(stock.copy([rig.played.due], 8), a_second=8, pause=0.1)
            yield from _steady(rig, steady)
            yield from _burst(rig, burst, site)
    with rig.set_ups["One process"]("rush"):
        # SQLite has no stock to copy, so these are fewer, and really played.
        first, *games = (stock.nearly_due().pk for _ in range(1 + scale.burst // 10))
        report_delays([first], a_second=1, pause=0.1)
        yield from _rush("One process", games, rig.bare_rate())


@contextmanager
def _mail_server():
    server = MailServer()
    server.start()
    try:
        yield f"smtp://127.0.0.1:{server.port}"
    finally:
        server.stop()


def _steady(rig, games):
    delays = report_delays(games, A_SECOND, pause=0.02)
    median, worst = statistics.median(delays), percentile(delays, 0.99)
    yield Figure(f"Deadline to report: median of {len(delays)}", f"{median:.2f} s", "under 1 s", median < 1)
    yield Figure("Deadline to report: 99th percentile", f"{worst:.2f} s", "under 2 s", worst < 2)


def _burst(rig, games, site):
    table = next(iter(rig.played.tables.values()))
    path, headers = order_page(table)
    visits = [(site + path, headers), (site + report_path(table), PROXIED), (f"{site}/games/", PROXIED)]
    for url, headers in visits * 4:
        fetch(url, headers=headers)
    done, bare = threading.Event(), rig.bare_rate()
    with ThreadPoolExecutor(1) as reader:
        reading = reader.submit(_keep_reading, visits, done)
        try:
            yield from _rush("Compose", games, bare)
        finally:
            done.set()
    statuses, waits = zip(*reading.result(), strict=True)
    failed = sum(status != 200 for status in statuses)
    times = f"median {statistics.median(waits) * 1000:.0f} ms, slowest {max(waits) * 1000:.0f} ms"
    yield Figure(f"{len(waits)} pages meanwhile", f"{failed} failed, {times}", "none fails", not failed)


def _rush(set_up, games, bare):
    """`bare` is measured just before, since afterwards the site is busy with mail."""
    last = max(report_delays(games, len(games), pause=0.2))
    yield Figure(f"{set_up}: {len(games):,} deadlines at once", f"the last report after {last:.1f} s")
    share = bare * last / len(games)
    measured = f"{len(games) / last:.0f} a second, 1/{share:.0f} of the bare view's {bare:,.0f}"
    yield Figure(f"{set_up}: their rate", measured, f"1/{RUSH_SHARE} of bare", share <= RUSH_SHARE)


def _keep_reading(visits, done):
    answers = []
    for url, headers in cycle(visits):
        if done.wait(0.1):
            break
        began = time.perf_counter()
        answers.append((fetch(url, headers=headers).status, time.perf_counter() - began))
    return answers


def set_deadline(games, second):
    at = datetime.fromtimestamp(second, UTC)
    Turn.objects.filter(game__in=games, status=Turn.Status.OPEN).update(deadline=at, due_at=at)


def report_delays(games, a_second, pause):
    """Give the games deadlines, so many to a second, and return how long after each its report appeared."""
    start, deadlines, delays = int(time.time()) + 3, {}, []
    before = Game.objects.get(pk=games[0]).turns_played
    with transaction.atomic():
        for second, first in enumerate(range(0, len(games), a_second), start):
            set_deadline(games[first : first + a_second], second)
            deadlines |= dict.fromkeys(games[first : first + a_second], second)
    played = Game.objects.filter(pk__range=(min(games), max(games)), turns_played__gt=before)
    while deadlines:
        time.sleep(pause)
        seen, now = list(played.values_list("pk", flat=True)), time.time()
        delays += [now - deadlines.pop(game) for game in seen if game in deadlines]
        if now > start + GIVE_UP_SECONDS:
            raise TimeoutError(f"{len(deadlines)} turns were still not published after {GIVE_UP_SECONDS} s")
    return delays
