from playwright.sync_api import expect

from tests.support import cast


def test_a_gm_opens_a_game_and_runs_a_turn_on_a_phone(site, new_page):
    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= 375

    page = new_page(viewport={"width": 375, "height": 700})
    site.sign_in(page, cast.gm())
    page.goto("/admin/games/game/add/")
    page.get_by_role("link", name="Open Mornington Crescent").click()
    page.get_by_label("Title").fill("W" * 80)
    page.get_by_label("Players").select_option("2")
    expect(page.locator("#estimate")).to_contain_text("Up to 120 turns")
    assert fits()
    page.get_by_role("button", name="Open the game").click()
    for name in ("Ann", "W" * 40):
        page.get_by_role("link", name="Seat a postal player").click()
        page.get_by_label("Pseudonym").fill(name)
        page.get_by_role("button", name="Seat a postal player").click()
    page.get_by_role("link", name="Run the turn now").click()
    expect(page.get_by_role("heading", name="1 player would NMR")).to_be_visible()
    page.get_by_role("button", name="Run turn 1 now").click()
    expect(page.get_by_role("heading", name="Turn 2")).to_be_visible()
    assert fits()
    page.get_by_role("link", name="Desk", exact=True).click()
    page.get_by_role("button", name="Hold over").click()
    expect(page.get_by_role("status")).to_contain_text("The deadline for turn 2 is now")
    assert fits()
    page.goto("/admin/games/game/")
    assert fits()
