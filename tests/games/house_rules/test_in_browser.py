from playwright.sync_api import expect

from games.models import Game
from tests.support import cast
from tests.support.map_player import PHONE, Player


def test_a_host_builds_rules_on_a_phone_with_no_script(site, new_page):
    page = new_page(**PHONE, java_script_enabled=False)
    site.sign_in(page, cast.account("Ann"))
    page.goto("/games/new/")
    page.get_by_label("Game", exact=False).first.select_option("mornington")
    page.get_by_text("More options").click()
    page.get_by_label("Seats for computers").fill("1")
    page.get_by_role("button", name="Add a house rule").click()

    def choose(topic):
        page.get_by_label("What would you change?").select_option(label=topic)
        page.get_by_role("button", name="Next").click()

    choose("Opening MC costs …")
    page.get_by_label("Gold", exact=True).fill("1")
    page.keyboard.press("Enter")
    choose("Close a station")
    page.get_by_label("is closed").select_option("Bank")
    page.get_by_role("button", name="Add this rule").click()
    choose("When a ride ends…")
    page.get_by_label("If it is in zone").fill("1")
    page.get_by_label("Then").select_option(label="The player pays … Red")
    page.get_by_role("button", name="Add this rule").click()
    expect(page.locator(".rule-list span")).to_have_text(
        [
            "Opening MC costs 1 Gold (was 3 Gold).",
            "Bank is closed.",
            "When a ride ends, if it is in zone 1, the player pays 1 Red.",
        ]
    )
    page.get_by_role("button", name="Remove").nth(1).click()
    page.get_by_role("button", name="Start, and get a link").click()
    page.wait_for_url("**/orders/*")
    assert Game.objects.get().options["house"].keys() == {"prices", "triggers"}


def test_the_map_shows_what_is_closed_and_offers_no_way_through_it(site, new_page):
    setup = {"round": 2, "players": {"Ann": {"station": "Angel"}, "Bob": {"station": "Victoria"}}}
    house = {
        "closed": ["Old Street"],
        "closed_lines": ["CL", "VC"],
        "prices": {"Opening MC": {"Go": 1}},
        "barred": ["Shunting"],
        "triggers": [{"when": "ride", "if": {"zone": 1}, "then": {"pays": {"Re": 1}}}],
    }
    game = cast.running("mornington", 2, players=["Ann", "Bob"], setup=setup, options={"house": house})
    ann = Player(site, new_page(**PHONE), "Ann").open(game)
    expect(ann.page.locator('[data-at="Old Street"] .glyph.closed')).to_be_attached()
    expect(ann.page.locator(".scene-layer .closure").first).to_be_attached()
    expect(ann.marked("Old Street")).to_have_count(0)
    ann.tap("Euston")
    expect(ann.bar).to_contain_text("the player pays 1 Red")
    ann.send("Euston (NT)")
