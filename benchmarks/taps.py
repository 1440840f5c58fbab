"""How soon a tap on a reachable station is previewed, in Chromium at a phone's size on a slow connection."""

import statistics
from unittest import mock

from django.conf import settings
from django.db import connections
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from tests.support import cast
from tests.support.browser import QUIET, find_chromium
from tests.support.map_player import FIND, PHONE, Player, start
from tests.support.site import Site, using_database

CONNECTION = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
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
    with (
        site,
        using_database(f"sqlite:///{site.database}"),
        mock.patch.dict("os.environ", DJANGO_ALLOW_ASYNC_UNSAFE="true"),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = browser.new_page(base_url=site.url, **PHONE)
        player = Player(site, page, cast.NAMES[0]).open(start("mornington", CROWDED))
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", CONNECTION)
        stations = page.locator(".target.free").evaluate_all("all => all.map((each) => each.dataset.target)")
        times = [_time_tap(player, station) for station in stations[:TAPS]]
        browser.close()
        del connections["default"]  # Playwright's event loop has its own, which would outlive this database.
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
