"""One whole game of each kind, played by computers. A change to any released rule would break its replay."""

from pathlib import Path

import pytest

from games.engine import record
from games.engine.registry import GAMES
from games.engine.verify import verify

RECORDS = Path(__file__).parents[2] / "fixtures" / "records"


@pytest.mark.parametrize("slug", list(GAMES))
def test_a_whole_game_still_replays_to_its_published_result(slug):
    game = record.load(RECORDS / f"{slug}.json", strict=True)
    assert (game.game, bool(game.published.winners)) == (slug, True)
    assert verify(game) is None
