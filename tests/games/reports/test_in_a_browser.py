import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.lobby import actions as lobby
from tests.support import cast

WIDE = "W" * 40


@pytest.fixture
def game(live_server):
    game = cast.waiting(joined=5, title=WIDE * 2)
    lobby.join(game.pk, cast.account("Flo"), WIDE)
    correspondence.write_press(game.pk, cast.account("Flo"), PressDraft(WIDE * 5, WIDE))
    return cast.play_turn(game, {WIDE: None, "Ann": WIDE * 3})


def test_a_stranger_sees_the_deadline_in_the_browsers_zone_counting_down(game, new_page):
    due = (timezone.now() + timedelta(days=30)).replace(hour=18, minute=30, second=0, microsecond=0)
    deadlines.move_deadline(game.pk, cast.gm(), game.turn.ref, due)
    page = new_page(timezone_id="Asia/Tokyo")
    page.clock.install(time=due - timedelta(days=2, hours=3, minutes=30))
    page.goto(f"/games/{game.pk}/turns/1/")
    panel = page.get_by_role("region", name="What happens next")
    expect(panel).to_contain_text("03:30 GMT+9 (in 2 days 3 hours)")
    page.clock.fast_forward(timedelta(days=3) // timedelta(milliseconds=1))
    expect(panel).to_contain_text("(now passed)")


def test_the_longest_names_make_no_page_scroll_sideways_on_a_phone(game, new_page):
    page = new_page(viewport={"width": 375, "height": 700})
    own = [f"/games/{game.pk}/{rest}" for rest in ("", "turns/1/", "state/", "log/", "check/")]
    for address in ("/", "/games/", "/zine/", "/rules/", "/rules/cottaging/", *own):
        assert page.goto(address).ok
        assert page.evaluate("document.documentElement.scrollWidth") == 375, address


def test_the_zine_prints_on_a4_without_its_navigation(game, page):
    page.goto("/zine/")
    size = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", page.pdf(prefer_css_page_size=True))
    assert [round(float(points) / 72 * 25.4) for points in size.groups()] == [210, 297]
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation")).to_have_count(0)
