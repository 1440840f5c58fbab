import pytest

from games.engine.chance import Chance
from games.engine.registry import open_table
from tests.support.map_player import PHONE, Player


@pytest.fixture
def position():
    """The rules and state of a game between the players named by keyword, each with their setup."""

    def begin(slug="mornington", options=None, setup=None, **players):
        rules = open_table(slug, [name for name in players if name != "Ostrich"], options or {})
        return rules, rules.set_up({"players": players, **(setup or {})}, Chance("seed")).state

    return begin


@pytest.fixture
def ann(site, new_page):
    return Player(site, new_page(**PHONE), "Ann")


@pytest.fixture
def bob(site, new_page):
    return Player(site, new_page(**PHONE, color_scheme="dark"), "Bob")
