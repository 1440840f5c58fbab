"""A player at the map of a Mornington game, in a browser."""

from playwright.sync_api import expect

from tests.support import cast

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "reduced_motion": "reduce"}
PLACED = {"wild": ["Upney"], "players": {"Ann": {"station": "Morden"}, "Bob": {"station": "Epping"}}}

# Brings a station on to the screen, as a player would by dragging, and says where it is.
FIND = """async (station) => {
  const viewer = await document.querySelector("[data-diagram]").viewer;
  scrollTo({ top: 0, behavior: "instant" });
  viewer.fit([station], { animate: false });
  const { x, y } = DOMPoint.fromPoint(viewer.point(station)).matrixTransform(viewer.overlay.getScreenCTM());
  return [x, y];
}"""

# The share of the first screen in which the map is on top.
SHARE = """() => {
  let seen = 0;
  for (let x = 0.5; x < 50; x++) for (let y = 0.5; y < 100; y++) {
    const top = document.elementFromPoint(innerWidth * x / 50, innerHeight * y / 100);
    seen += Boolean(top?.closest(".board-map"));
  }
  return scrollY ? 0 : seen / 5000;
}"""


class Player:
    def __init__(self, site, page, name):
        site.sign_in(page, cast.account(name))
        self.page, self.bar = page, page.locator(".step-bar")

    def open(self, game):
        self.game = game
        self.page.goto(f"/games/{game.pk}/orders/")
        expect(self.page.locator(".diagram-ready .target").first).to_be_attached()
        return self

    def step(self, act):
        self.page.locator(".step").evaluate("step => step.dataset.old = ''")
        act()
        expect(self.page.locator(".step:not([data-old])")).to_be_attached()
        return self

    def tap(self, station):
        return self.step(lambda: self.page.touchscreen.tap(*self.page.evaluate(FIND, station)))

    def press(self, label):
        return self.step(self.page.locator(".step [data-ask]", has_text=label).first.tap)

    def marked(self, station):
        return self.page.locator(f'[data-target="{station}"]')

    def send(self, order):
        expect(self.bar).to_contain_text(order)
        expect(self.bar.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
        expect(self.page.locator(".diagram-window")).to_be_in_viewport(ratio=1)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 375
        self.bar.get_by_role("button", name="Send").tap()
        expect(self.page.locator("#receipt")).to_be_visible()
        self.played(order)

    def played(self, order):
        game = cast.fresh(self.game)
        assert [ruling["played"] for ruling in cast.report(game, game.turns_played).values()] == [order]


def start(kind, setup, **fields):
    return cast.running(kind, 2, setup=setup, players=["Ann", "Bob"], **fields)


def show(page, address):
    page.goto(address)
    expect(page.locator(".marks [data-at]").first).to_be_attached()
