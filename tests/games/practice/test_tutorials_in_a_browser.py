"""Each guided game on the map can be won by doing just what its words say."""

import pytest
from playwright.sync_api import expect

from games.engine.registry import GAMES
from tests.support.map_player import PHONE, Player

TAPS = {
    "mornington": ["Brixton", "Pimlico", "Oxford Circus", "Mornington Crescent"],
    "anti-mc": ["Kennington", "Charing Cross", "Goodge Street/+Shunt"],
    "czech": ["Old Street/Moorgate", "Angel/Marble Arch", "Sloane Square/Victoria"],
    "flag": ["Green Park", "Vauxhall/+Collect", "Oval/+on Oval"],
    "ostrich": ["Green Park", "St. John's Wood", "Baker Street/+Stick", "Finchley Road/+Pounc"],
}


@pytest.mark.parametrize("kind", TAPS)
def test_the_words_lead_to_a_win(site, new_page, kind):
    page = new_page(**PHONE)
    learner = Player(site, page, "Ann")
    page.goto("/")
    page.get_by_role("button", name=f"Learn {GAMES[kind].info.title}", exact=True).click()
    for number, taps in enumerate(TAPS[kind], 1):
        expect(page.locator(".coaching")).to_contain_text(f"{number} of")
        expect(page.locator(".diagram-ready .target").first).to_be_attached()
        for tap in taps.split("/"):
            learner.press(tap[1:]) if tap.startswith("+") else learner.tap(tap)
        with page.expect_navigation():
            learner.bar.get_by_role("button", name="Send").tap()
    expect(page.get_by_role("heading", name="You won")).to_be_visible()
