"""A game whose package has been uninstalled is set aside, and harms nothing else."""

import pytest

from games.engine.registry import GAMES, register
from tests.support import cast
from tests.support.pages import words
from tests.support.seventh_game import Matches
from tests.support.visiting import GAME_PAGES, SITE_PAGES, Visitor, places


@pytest.fixture
def games(db):
    register(Matches)
    games = [
        cast.play_turn(cast.running("matches", 2, title="Matches in play")),
        cast.play_out(cast.running("matches", 2, title="Matches finished")),
        cast.waiting("matches", 2, 1, title="Matches waiting"),
    ]
    del GAMES["matches"]
    yield games
    GAMES.pop("matches", None)


def test_no_page_fails_and_the_lists_still_name_the_games(games):
    for visitor in (Visitor(), Visitor(cast.account("Ann")), Visitor(cast.gm())):
        for game in games:
            values = places(game, cast.account("Ann"))
            for page in {*GAME_PAGES, *(SITE_PAGES if game == games[0] else ())} - {"/healthz"}:
                assert visitor.get(page.format(**values)).status_code < 500, page
    for address in ("/", "/games/", "/zine/", "/feed.atom", "/api/v1/games"):
        assert "Matches in play" in words(Visitor().get(address))
    assert "set aside until its rules are installed" in words(Visitor().get(games[0].get_absolute_url()))


def test_nobody_is_fined_and_play_goes_on_once_it_is_back(games, time_machine):
    game = cast.pass_deadline(games[0], time_machine)
    assert game.turns_played == 1 and cast.notices("gm", "gm")
    register(Matches)
    game = cast.pass_deadline(game, time_machine)
    assert game.turns_played == 1 and game.turn.deadline > games[0].turn.deadline
    assert cast.play_turn(game).turns_played == 2
