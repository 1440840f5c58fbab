"""One visit to a map order page: what a browser fetched for it, and when its board could be used."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

MOST_BYTES = 200_000
# The end of the first frame that has the map, with the stations or pieces to tap.
WATCH_THE_BOARD = """window.drawn = new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.querySelector(".diagram-ready :is(.target, .marks [data-at])")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { childList: true, subtree: true }))"""
# The pieces' shapes are a file of their own.
WHEN_USABLE = """async () => {
  const shapes = performance.getEntriesByType("resource").find(({ name }) => name.includes("/shapes."));
  return Math.max(await window.drawn, shapes?.responseEnd ?? 0);
}"""
POLL = re.compile(r"^/live/")


class Visit(NamedTuple):
    fetched: list[tuple[str, int]]
    """Each path that came over the network, and its bytes with their headers. Polls are left out."""
    seconds: float

    @property
    def bytes(self):
        return sum(size for _, size in self.fetched)


class Phone:
    """A page must have no Playwright route, since that turns its cache off."""

    def __init__(self, page):
        self.page, self._paths, self._sizes = page, {}, {}
        page.add_init_script(WATCH_THE_BOARD)
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.on("Network.requestWillBeSent", self._asked)
        session.on("Network.loadingFinished", self._answered)

    def _asked(self, event):
        self._paths[event["requestId"]] = urlsplit(event["request"]["url"]).path

    def _answered(self, event):
        self._sizes[event["requestId"]] = int(event["encodedDataLength"])

    def visit(self, url):
        self.page.goto("about:blank")
        self._sizes.clear()
        # By its first poll a page has all its scripts.
        with self.page.expect_request(lambda request: POLL.match(urlsplit(request.url).path), timeout=60_000):
            self.page.goto(url, timeout=60_000)
        self.page.evaluate("window.drawn.then(() => document.fonts.ready).then(() => {})")
        seconds = self.page.evaluate(WHEN_USABLE) / 1000
        fetched = [
            (self._paths[key], size) for key, size in self._sizes.items() if size and key in self._paths
        ]
        return Visit([(path, size) for path, size in fetched if not POLL.match(path)], seconds)
