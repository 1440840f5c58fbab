"""What the screen promises, measured in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support import cast
from tests.support.map_player import FIND, PHONE, PLACED, SHARE, show, start

CROWDED = {
    "stacks": {"Leytonstone": ["Re"]},
    "players": {"Ann": {"station": "Leytonstone"}, "Bob": {"station": "Leytonstone", "home": "Leyton"}},
}

# Each mark that overlaps another, or a name. The boxes are those that the browser drew.
OVERLAPS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => {
    const words = each.closest("[data-at]")?.dataset.at ?? each.textContent;
    return { words, ...each.getBoundingClientRect().toJSON() };
  });
  const marks = boxes(".marks [data-at] .glyph:first-of-type > use:not(.halo)");
  const names = boxes(".names text, .diagram-sheet [data-station] text").filter(({ width }) => width);
  const deep = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
  const meets = (a, b) => a !== b && deep(a, b, "left", "right") && deep(a, b, "top", "bottom");
  return marks.flatMap((a) => [...marks, ...names].filter((b) => meets(a, b)).map((b) => [a.words, b.words]));
}"""


def in_mid_play(kind):
    game = start(kind, {}, team_sizes={"Red": 1, "Blue": 1} if kind == "flag" else {})
    while game.turn.round < 3 or "Ann" not in game.turn.to_play:
        game = cast.play_turn(game)
    return game


@pytest.mark.parametrize("kind", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
def test_the_map_has_most_of_the_first_screen(ann, kind):
    game = in_mid_play(kind)
    for width, height, least in ((375, 667, 0.6), (768, 1024, 0.6), (1280, 800, 0.5)):
        ann.page.set_viewport_size({"width": width, "height": height})
        for rest in ("orders/", "", "turns/3/"):
            show(ann.page, f"/games/{game.pk}/{rest}")
            assert ann.page.evaluate(SHARE) >= least, (width, rest)
            expect(ann.page.locator(".strips")).to_be_in_viewport(ratio=1)


def test_eight_strips_fit_a_phone(ann):
    page = ann.open(cast.running("mornington", 8)).page
    expect(page.locator(".strip").last).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(SHARE) >= 0.6


def test_the_map_keeps_its_share_under_a_receipt(ann):
    page = ann.open(start("mornington", PLACED)).tap("Colliers Wood").page
    page.get_by_label("Play it at once").uncheck()
    page.locator(".step-send").tap()
    expect(page.locator("#receipt")).to_be_in_viewport()
    expect(page.locator(".marks [data-at]").first).to_be_attached()
    assert page.evaluate(SHARE) >= 0.6


@pytest.mark.parametrize(("kind", "setup"), [("mornington", CROWDED), ("czech", {})])
def test_no_piece_hides_a_name_or_a_piece_at_any_zoom(ann, kind, setup):
    page = ann.open(start(kind, setup)).page
    pieces = page.locator(".marks [data-at]").count()
    page.get_by_role("button", name="Show all of the map").tap()
    for _ in range(8):
        page.wait_for_timeout(150)
        assert page.evaluate(OVERLAPS) == []
        assert page.locator(".marks [data-at]").count() == pieces
        assert kind == "czech" or page.locator("[data-name=Leytonstone]").count() == 1
        page.get_by_role("button", name="Zoom in").tap()


def test_a_rival_out_of_view_has_a_marker_that_pans_there(ann):
    page = ann.open(start("mornington", PLACED)).page
    marker, piece = page.locator("[data-edge=Epping]"), page.locator("[data-at=Epping]:has(.player)")
    expect(piece).not_to_be_in_viewport()
    marker.tap()
    expect(piece).to_be_in_viewport()
    expect(marker).to_be_hidden()
    expect(page.locator("[data-edge=Morden]")).to_be_visible()


def test_a_tap_on_the_piece_to_play_closes_in_on_its_moves(ann):
    page = ann.open(start("mornington", PLACED)).page
    page.get_by_role("button", name="Show all of the map").tap()
    expect(ann.bar.get_by_text("Tap the piece to zoom in.")).to_be_visible()
    page.locator("[data-at=Morden] .player").tap(force=True)
    expect(page.locator("[data-name='Colliers Wood']")).to_be_in_viewport()
    expect(ann.bar.get_by_text("Tap the piece to zoom in.")).to_be_hidden()


def test_both_czech_armies_are_in_view_and_a_rivals_piece_shows_its_reach(ann):
    players = {
        "Ann": {"pieces": {"C": "Morden", "B": "Knightsbridge"}},
        "Bob": {"pieces": {"C": "Amersham", "I": "Angel"}},
    }
    page = ann.open(start("czech", {"players": players})).page
    for station in ("Morden", "Knightsbridge", "Amersham", "Angel"):
        expect(page.locator(f"[data-at={station}]").first).to_be_in_viewport(ratio=1)
    far_ends = [page.locator(f"[data-at={end}]").first.bounding_box()["y"] for end in ("Amersham", "Morden")]
    assert far_ends[1] - far_ends[0] > page.locator(".diagram-window").bounding_box()["height"] / 2
    expect(page.locator("[data-at=Knightsbridge] .threatened")).to_be_attached()
    page.touchscreen.tap(*page.evaluate(FIND, "Angel"))
    expect(page.locator("[data-reach=Knightsbridge]")).to_be_attached()
    expect(page.locator(".reaching .tunnel").first).to_be_attached()


def test_a_tap_is_previewed_with_no_wait_for_the_site_and_no_draft_in_an_address(ann):
    page, held = ann.open(start("mornington", PLACED)).page, []
    page.route("**/part/**", lambda route: held.append(route))
    page.touchscreen.tap(*page.evaluate(FIND, "Colliers Wood"))
    expect(ann.bar).to_contain_text("Ride 2 stops to Colliers Wood.")
    expect(page.locator("[data-at='Colliers Wood'] .player")).to_be_attached()
    expect(page.locator(".step-send")).to_be_disabled()

    (route,) = held
    assert (route.request.method, "?" in route.request.url) == ("POST", False)
    ann.step(route.continue_).send("Colliers Wood (NT)")


def test_the_moves_since_the_last_turn_are_played_through(ann):
    game = cast.running("mornington", 2, setup=PLACED, players=["Bob", "Ann"])
    page = ann.open(cast.play_turn(game, {"Bob": "[LV+2] Buckhurst Hill"})).tap("Colliers Wood").page
    page.get_by_role("button", name="Replay").tap()
    expect(page.locator(".map-caption")).to_contain_text("Bob paid 2 Black to change Line Velocity.")
    expect(page.locator("[data-at='Buckhurst Hill'] .player")).to_be_in_viewport()
    page.get_by_role("button", name="Next", exact=True).tap()
    expect(page.locator("[data-at='Colliers Wood'] .player")).to_be_in_viewport()
    ann.send("Colliers Wood (NT)")


def test_a_game_is_replayed_from_its_page_with_one_tap(ann):
    game = cast.play_turn(cast.play_turn(start("mornington", PLACED)))
    show(ann.page, f"/games/{game.pk}/")
    ann.page.get_by_role("link", name="Replay").tap()
    expect(ann.page).to_have_url(f"/games/{game.pk}/turns/2/")
    expect(ann.page.get_by_role("button", name="Replay")).to_be_visible()


def test_a_hint_is_filled_in_with_no_draft_in_the_address(site, new_page):
    page = new_page(**PHONE)
    page.goto("/practice/")
    page.get_by_role("button", name="Practise Mornington Crescent").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".step-order")).to_contain_text("[Home]")
    assert "?" not in page.url
    assert page.evaluate(SHARE) >= 0.6
