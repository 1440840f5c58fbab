import pytest

from games.engine.chance import Chance
from games.engine.registry import open_table


@pytest.fixture
def start():
    """Starts a game between the players named by keyword, each given as their entry in the setup."""

    def begin(slug="mornington", options=None, setup=None, seed="seed", **players):
        game = open_table(slug, [name for name in players if name != "Ostrich"], options or {})
        return game, game.set_up({"players": players, **(setup or {})}, Chance(seed)).state

    return begin
