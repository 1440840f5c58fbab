"""The map follows a game that is played in another browser."""

from datetime import timedelta

from playwright.sync_api import expect

from games.ballots import actions as ballots
from games.correspondence import actions as correspondence
from tests.support import cast
from tests.support.map_player import PHONE, PLACED, SHARE, show

# How far across the map's window two stations are.
VIEW = """async () => {
  const viewer = await document.querySelector("[data-diagram]").viewer;
  return ["Bank", "Morden"].map((name) => viewer.inWindow(viewer.point(name))).map(({ x }) => Math.round(x));
}"""


def bob_to_play():
    return cast.table(setup=PLACED, players=["Bob", "Ann"], turn_length=timedelta(minutes=5))


def test_a_rivals_move_arrives_with_no_reload_and_leaves_the_view_and_a_plan_alone(ann, bob, new_page):
    game, watcher = bob_to_play(), new_page(**PHONE)
    page = ann.open(game).tap("Colliers Wood").press("Blocking").page
    show(watcher, f"/games/{game.pk}/")
    views = {}
    for each in (page, watcher):
        each.get_by_role("button", name="Zoom in").tap()
        each.evaluate("window.sameDocument = true")
        views[each] = each.evaluate(VIEW)

    bob.open(game).tap("Debden").send("Debden (CN)")
    for each, view in views.items():
        expect(each.locator("[data-at=Debden] .player")).to_be_attached()
        expect(each.locator(".strip.moving")).not_to_contain_text("Bob")
        assert each.evaluate("window.sameDocument")
        assert each.evaluate(VIEW) == view

    expect(ann.bar).to_contain_text("tap a station")
    bob.page.evaluate("window.sameDocument = true")
    ann.tap("Oval").send("Colliers Wood (NT) [Blocking Oval]")
    expect(bob.page.locator("[data-at=Oval] .block")).to_be_attached()
    expect(bob.page.locator(".due h2")).to_contain_text("send your order")
    assert bob.page.evaluate("window.sameDocument")


def test_a_reload_after_a_rivals_move_keeps_the_plan_and_a_letter(ann):
    game = cast.table(size=3, setup=PLACED, players=["Bob", "Ann", "Cy"])
    page = ann.open(game).tap("Colliers Wood").page
    page.get_by_text("Write to a player").tap()
    page.get_by_label("To", exact=True).select_option("Cy")
    page.get_by_label("Your letter", exact=True).fill("Truce?")
    cast.send(game, "Bob", "Debden", ready=True)
    expect(page.locator(".step-send")).to_be_enabled()
    page.reload()
    expect(ann.bar).to_contain_text("Colliers Wood (NT)")
    expect(page.get_by_label("To", exact=True)).to_have_value("Cy")
    expect(page.get_by_label("Your letter", exact=True)).to_have_value("Truce?")


def test_talk_a_ballot_and_the_clock_share_the_first_screen_with_the_map(ann):
    game = bob_to_play()
    page = ann.open(game).page
    correspondence.talk(game.pk, cast.account("Bob"), "Back in a minute")
    ballots.propose(game.pk, cast.account("Bob"), "pause")
    for selector, words in [(".latest-talk", "Back in a"), (".ballot", "Pause"), (".due .clock", "left")]:
        expect(page.locator(selector)).to_contain_text(words)
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(SHARE) >= 0.6
