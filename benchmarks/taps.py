"""How soon a tap on a reachable station is previewed, in Chromium at a phone's size on a slow connection."""

import statistics

from django.conf import settings

from benchmarks.browser import chromium, slow_down
from benchmarks.figures import Figure
from tests.support import cast
from tests.support.map_player import FIND, PHONE, Player, start
from tests.support.site import Site, using_database

LATENCY_MS = 150
TAPS = 20
TARGET_MS = 100
CROWDED = {"players": {"Ann": {"station": "Oxford Circus", "lv": 6}, "Bob": {"station": "Epping"}}}

# From the finger's lifting to the end of the first frame that has the preview.
TIME_THE_NEXT_TAP = """() => {
  window.took = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
    const look = () => document.querySelector(".previewing")
      ? setTimeout(() => done(performance.now() - timeStamp))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true }));
}"""


def measure(rig):
    site = Site(rig.folder / "taps", SECRET_KEY=settings.SECRET_KEY)
    with site, using_database(f"sqlite:///{site.database}"), chromium() as browser:
        page = browser.new_page(base_url=site.url, **PHONE)
        player = Player(site, page, cast.NAMES[0]).open(start("mornington", CROWDED))
        slow_down(page, LATENCY_MS)
        stations = page.locator(".target.free").evaluate_all("all => all.map((each) => each.dataset.target)")
        times = [_time_tap(player, station) for station in stations[:TAPS]]
    median = statistics.median(times)
    measured = f"median {median:.0f} ms, slowest {max(times):.0f} ms"
    yield Figure(
        f"Tap to preview, {len(stations)} free stations", measured, f"{TARGET_MS} ms", median <= TARGET_MS
    )


def _time_tap(player, station):
    page = player.page
    point = page.evaluate(FIND, station)
    page.wait_for_timeout(400)
    page.evaluate(TIME_THE_NEXT_TAP)
    player.step(lambda: page.touchscreen.tap(*point))
    return page.evaluate("window.took")
