"""The same pages, and the sweep, with ten times as many games of every sort."""

import statistics
import time

from django.urls import reverse

from benchmarks import stock
from benchmarks.figures import Figure
from benchmarks.pages import order_page, report_path
from benchmarks.rig import signed_in
from games import tasks
from tests.support import cast
from tests.support.cluster import PROXIED
from tests.support.servers import fetch
from tests.support.site import using_database

MOST = 1.3
WARM_UP = 8


def measure(rig):
    databases = rig.database("small"), rig.database("large")
    visits = []
    for database, times in zip(databases, (1, 10), strict=True):
        with using_database(database):
            if times > 1:
                stock.fill(rig.played, rig.scale.games * times)
            yield Figure("Stored", stock.size())
            visits.append(_visits(rig.played))
    with (
        rig.site(databases[0], ["web"], WEB_CONCURRENCY=1) as small,
        rig.site(databases[1], ["web"], WEB_CONCURRENCY=1) as large,
    ):
        for name in visits[0]:
            # The two take turns, so that a slow spell of the machine falls on both.
            pairs = [
                (_page(small, *visits[0][name]), _page(large, *visits[1][name]))
                for _ in range(WARM_UP + rig.scale.samples)
            ]
            yield _compare(name, pairs[WARM_UP:])
    pairs = [tuple(map(_sweep, databases)) for _ in range(rig.scale.samples)]
    yield _compare("the sweep", pairs)


def _visits(played):
    cottaging, mornington = list(played.tables.values())[:2]
    player = signed_in(cast.account("Ann"))
    return {
        "front page": (reverse("front"), PROXIED),
        "list of games": (reverse("games:list"), PROXIED),
        "finished games": (reverse("games:finished"), PROXIED),
        "a game's page": (cottaging.get_absolute_url(), PROXIED),
        "report, from the cache": (report_path(cottaging), PROXIED),
        "report, signed in": (report_path(cottaging), player),
        "Cottaging orders": order_page(cottaging),
        "Mornington orders": order_page(mornington),
        "a player's home": (reverse("games:home"), player),
        "this week's zine": (reverse("games:zine"), PROXIED),
        "the site's feed": (reverse("games:feed"), PROXIED),
    }


def _page(site, path, headers):
    began = time.perf_counter()
    if (status := fetch(site + path, headers=headers).status) != 200:
        raise RuntimeError(f"{path} answered {status}")
    return time.perf_counter() - began


def _sweep(database):
    """The median of some sweeps that find nothing due, as nearly all do."""
    times = []
    with using_database(database):
        for _ in range(WARM_UP + 10):
            began = time.perf_counter()
            tasks.sweep()
            times.append(time.perf_counter() - began)
    return statistics.median(times[WARM_UP:])


def _compare(name, pairs):
    small, large = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    measured = f"{small:.1f} ms to {large:.1f} ms, {large / small:.2f} times"
    return Figure(f"Ten times the games: {name}", measured, f"{MOST} times", large <= small * MOST)
