import re

import pytest
from msgspec.structs import replace

from games.catalogue.mornington.board.lessons import LESSONS, work_through
from games.catalogue.mornington.rules import Tokens, house
from games.engine.registry import GAMES
from tests.support.pages import words

pytestmark = pytest.mark.django_db

FAMILY = [slug for slug, rules in GAMES.items() if rules.info.family == "mornington"]
# What each page's prose says of its worked turn.
TAUGHT = {
    "mornington": ["LV went up from 3 to 4", "Euston, then the Victoria line to Warren Street", "Blue for"],
    "anti-mc": [
        "LV went up from 2 to 3",
        "shunted Bob from Goodge Street to Mornington Crescent",
        "Ann wins",
    ],
    "czech": ["Charge Tunnel from Angel to Marble Arch", "Holland Park is in check"],
    "flag": ["from Green Park on the Victoria line to Vauxhall", "collected the Blue Flag from Victoria"],
    "ostrich": ["from Westminster on the Jubilee line to Baker Street", "Ann wins by Pouncing"],
}
PUBLISHED = {
    "mornington": ("", 0),
    "flag": ("4.1", 5),
    "czech": ("4.2", 7),
    "ostrich": ("4.3", 4),
    "anti-mc": ("4.4", 7),
}


@pytest.mark.parametrize("slug", FAMILY)
def test_the_worked_turn_is_legal_and_goes_as_the_page_says(client, slug):
    (ruling,) = work_through(slug)[2].rulings
    assert (ruling.ruling, ruling.played) == ("accepted", LESSONS[slug].order)
    page = words(client.get(f"/rules/{slug}/"))
    for part in (ruling.played, *TAUGHT[slug]):
        assert part in page


@pytest.mark.parametrize("slug", FAMILY)
def test_the_table_has_the_games_actions_and_no_barred_one(client, slug):
    game = work_through(slug)[0]
    page = client.get(f"/rules/{slug}/").text
    assert re.findall(r'<th scope="row"><code>(.*?)</code>', page) == [each.notation for each in game.actions]


@pytest.mark.parametrize("slug", FAMILY)
def test_every_published_rule_is_cited(client, slug):
    section, rules = PUBLISHED[slug]
    expected = {"4.0.0", *(f"{section}.{number + 1}" for number in range(rules))} if rules else set()
    assert set(re.findall(r"Published (4\.\d\.\d)", client.get(f"/rules/{slug}/").text)) == expected


@pytest.mark.parametrize("slug", FAMILY)
def test_no_number_is_missing_from_a_page(client, settings, slug):
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"OPTIONS": engine["OPTIONS"] | {"string_if_invalid": "MISSING %s"}}]
    assert re.findall(r"MISSING \S+", client.get(f"/rules/{slug}/").text) == []


@pytest.mark.parametrize(
    ("slug", "rule"),
    [
        ("mornington", "every other within 9 hops"),
        ("anti-mc", "6 Blue times the share"),
        ("czech", "begins in round 20"),
        ("flag", "collected before round 4, or shunted before round 5"),
    ],
)
def test_a_rule_that_older_games_lack_is_marked_with_its_version(client, slug, rule):
    (item,) = [item for item in client.get(f"/rules/{slug}/").text.split("<li") if rule in item]
    assert "House (version 3)" in item


def test_a_tuned_price_reaches_the_prose_and_the_table(client, monkeypatch):
    tuned = replace(house.CURRENT, prices={**house.CURRENT.prices, "Opening MC": Tokens(green=7)})
    monkeypatch.setitem(house.HOUSES, house.VERSIONS[-1], tuned)
    page = words(client.get("/rules/mornington/"))
    assert "Open Mornington Crescent for 7 Green" in page
    assert "[Opening MC]Pre; 20 min; 7 Green" in page
