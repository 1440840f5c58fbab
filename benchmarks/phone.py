"""A first and a second visit to a map order page, in Chromium at a phone's size on a slow connection."""

import statistics

from django.conf import settings

from benchmarks.browser import chromium, slow_down
from benchmarks.figures import Figure
from benchmarks.rig import signed_in
from tests.support import cast
from tests.support.cluster import PROXIED, Cluster
from tests.support.map_player import PHONE
from tests.support.site import Site, using_database
from tests.support.visit import MOST_BYTES, Phone

LATENCY_MS = 150
BITS_A_SECOND = 1_600_000
TARGET_SECONDS = 1.5
# An opening has the longest page, since every station is offered, and Czech has the most pieces to draw.
KINDS = ("mornington", "czech")


def measure(rig):
    site = Site(rig.folder / "phone", SECRET_KEY=settings.SECRET_KEY)
    with site, using_database(f"sqlite:///{site.database}"):
        yield from _figures("One process", site.url, rig.scale.rounds)
    database = rig.postgres.create("phone")
    Cluster(rig.folder, database, "", ()).migrate()
    with using_database(database), rig.site(database, ["web"]) as url:
        yield from _figures("Compose", url, rig.scale.rounds)


def _figures(set_up, site, rounds):
    for kind in KINDS:
        game = cast.running(kind, 2)
        cookies = signed_in(cast.account(min(game.turn.to_play.values())))["Cookie"]
        with chromium() as browser:
            # The first round warms the server and the browser's own processes, and is not counted.
            visits = [_visit_twice(browser, site, game, cookies) for _ in range(1 + rounds)][1:]
        firsts, seconds = zip(*visits, strict=True)
        name, heaviest = f"{set_up}, {game.info.title}", max(firsts, key=lambda visit: visit.bytes)
        measured = f"{heaviest.bytes / 1000:.0f} kB in {len(heaviest.fetched)} requests"
        yield Figure(
            f"{name}: first visit", measured, f"{MOST_BYTES // 1000} kB", heaviest.bytes <= MOST_BYTES
        )
        first, second = (statistics.median(visit.seconds for visit in each) for each in (firsts, seconds))
        measured = f"{first:.2f} s, and {second:.2f} s on a second visit"
        yield Figure(f"{name}: usable", measured, f"{TARGET_SECONDS} s", first <= TARGET_SECONDS)
        most = max(seconds, key=lambda visit: len(visit.fetched))
        measured = f"{most.bytes / 1000:.0f} kB, requests: {len(most.fetched)}"
        yield Figure(f"{name}: second visit", measured, "only the page", len(most.fetched) == 1)


def _visit_twice(browser, site, game, cookies):
    with browser.new_context(extra_http_headers=PROXIED, **PHONE) as context:
        pairs = (cookie.split("=") for cookie in cookies.split("; "))
        context.add_cookies([{"name": name, "value": value, "url": site} for name, value in pairs])
        phone = Phone(context.new_page())
        slow_down(phone.page, LATENCY_MS, BITS_A_SECOND)
        return [phone.visit(f"{site}/games/{game.pk}/orders/") for _ in range(2)]
