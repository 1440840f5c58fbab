import pytest
from playwright.sync_api import expect

from network.graph import bundled

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}

START = """async () => {
  const { viewerOf } = await import(document.querySelector("script[src*='network/diagram']").src);
  window.viewer = await viewerOf(document.body);
  window.taps = [];
  document.addEventListener("diagram:tap", (event) => taps.push(event.detail.station));
  document.querySelector(".diagram-window").scrollIntoView({ block: "center", behavior: "instant" });
  await document.fonts.ready;
}"""
ON_SCREEN = """(name) => {
  const { x, y } = viewer.point(name);
  const point = new DOMPoint(x, y).matrixTransform(viewer.overlay.getScreenCTM());
  return [point.x, point.y];
}"""
# Each row of text, as wide as Chromium sets it and as tall as a capital with a descender.
CLASHES = """(font) => {
  const sheet = document.querySelector(".diagram-sheet");
  if (font) sheet.setAttribute("font-family", font);
  const rows = [...sheet.querySelectorAll("[data-station] text")].map((text) => {
    const [{ x, width }, base] = [text.getBBox(), text.y.baseVal[0].value];
    return { name: text.textContent, left: x, right: x + width, top: base - 13, bottom: base + 3.4 };
  });
  const track = [...sheet.querySelectorAll("[data-hop]")].flatMap((hop) =>
    Array.from({ length: hop.getTotalLength() / 6 }, (_, step) => hop.getPointAtLength(step * 6)),
  ).map(({ x, y }) => ({ left: x - 2, right: x + 2, top: y - 2, bottom: y + 2 }));
  const touch = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const all = [...rows, ...track];
  return [rows.length, rows.filter((row) => all.some((other) => touch(row, other))).map((row) => row.name)];
}"""


@pytest.fixture
def open_map(site, new_page):
    def open_page(**options):
        page = new_page(reduced_motion="reduce", **options)
        page.goto("/map/")
        page.evaluate(START)
        return page

    return open_page


def where(page, station):
    return page.evaluate(ON_SCREEN, station)


def scale(page):
    return page.evaluate("viewer.scale")


def touch(page, *steps):
    """Each step is where the fingers are."""
    protocol = page.context.new_cdp_session(page)
    for count, fingers in enumerate([*steps, []]):
        kind = "touchEnd" if not fingers else "touchMove" if count else "touchStart"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        if not fingers:
            page.wait_for_timeout(200)  # Lifting in mid-move flings, and the next tap only stops that.
        protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_the_dark_map_is_legible_in_any_font(open_map):
    page = open_map(color_scheme="dark")
    northern = page.locator("[data-line=NT]").evaluate("line => getComputedStyle(line).stroke")
    assert northern == "rgb(244, 241, 234)"
    for font in ("", "monospace"):
        rows, clashes = page.evaluate(CLASHES, font)
        assert rows >= len(bundled().stations)
        assert clashes == []


def test_the_find_box_offers_a_station_for_a_misspelling_and_never_chooses_it(open_map):
    page = open_map()
    for typed, meant in [("morningtn cresent", "Mornington Crescent"), ("Picadilly", "Piccadilly Circus")]:
        page.get_by_label("Find a station").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=meant)).to_be_focused()
    page.get_by_label("Find a station").fill("Paris Nord")
    expect(page.get_by_role("list", name="Matching stations")).to_have_text("No station has that name.")
    page.get_by_label("Find a station").fill("Tott Ct Rd")
    expect(page.get_by_role("button", name="Tottenham Court Road")).to_be_visible()


def test_a_reader_moves_about_the_map_by_mouse_and_keyboard(open_map):
    page = open_map()
    page.get_by_label("Find a station").fill("kings x")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="About King's Cross St. Pancras")).to_be_visible()
    x, y = where(page, "Angel")
    page.keyboard.press("ArrowRight")
    assert where(page, "Angel") == pytest.approx([x - 80, y], abs=1)

    page.mouse.move(x - 80, y)
    page.mouse.down()
    page.mouse.move(x, y + 30, steps=3)
    page.mouse.up()
    assert where(page, "Angel") == pytest.approx([x, y + 30], abs=1)
    before = scale(page)
    page.mouse.wheel(0, -100)
    page.wait_for_function("before => viewer.scale > before", arg=before)
    assert where(page, "Angel") == pytest.approx([x, y + 30], abs=1)
    page.mouse.click(x + 9, y + 39)

    page.evaluate("viewer.setSelectable(['Bank', 'Morden'])")
    for key in ("n", "n", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("taps") == ["Angel", "Morden"]
    page.get_by_role("button", name="Show all of the map").click()
    assert scale(page) < 0.4

    page.get_by_role("link", name="About Morden").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Morden")


def test_a_route_follows_the_drawn_track(open_map):
    page = open_map()
    # The Northern line bends on its way from Angel to Old Street, so a straight jump is shorter.
    there, back, jump = page.evaluate(
        """() => [
          [["Angel", "Old Street"], ["NT"]], [["Old Street", "Angel"], ["NT"]], [["Angel", "Old Street"]],
        ].map((ride) => {
          const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
          path.setAttribute("d", viewer.route(...ride));
          return { length: path.getTotalLength(), start: path.getPointAtLength(0).x };
        })"""
    )
    assert there["length"] == pytest.approx(back["length"], abs=0.1)
    assert there["length"] > jump["length"] + 10
    assert there["start"] == jump["start"] < back["start"]


def test_a_reader_pinches_taps_and_scrolls_on_a_phone(open_map):
    page = open_map(**PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    x, y = where(page, "Holborn")
    before = scale(page)
    touch(page, [(x - 30, y), (x + 30, y)], [(x - 45, y), (x + 45, y)], [(x - 60, y), (x + 60, y)])
    page.wait_for_function("before => viewer.scale > 1.9 * before", arg=before)
    assert where(page, "Holborn") == pytest.approx([x, y], abs=3)

    page.get_by_role("button", name="Show all of the map").tap()
    page.wait_for_function("before => viewer.scale <= before", arg=before)
    page.evaluate("viewer.setSelectable(['Angel'])")
    page.touchscreen.tap(*where(page, "Old Street"))
    assert page.evaluate("taps") == ["Angel"]
    width = page.evaluate(
        """() => {
          const pin = viewer.pin("Bank");
          pin.innerHTML = "<circle r='12'/>";
          return pin.getBoundingClientRect().width;
        }"""
    )
    assert width == pytest.approx(24, abs=0.5)

    scrolled = page.evaluate("scrollY")
    x, y = where(page, "Bank")
    touch(page, [(x, y)], [(x, y - 40)], [(x, y - 80)])
    page.wait_for_function("before => scrollY > before + 60", arg=scrolled)


def test_without_javascript_the_map_is_an_image(site, new_page):
    plain = new_page(java_script_enabled=False)
    plain.goto("/map/")
    expect(plain.get_by_role("img", name="Diagram of London 1999")).to_be_visible()
    expect(plain.get_by_label("Find a station on the map")).to_be_hidden()
