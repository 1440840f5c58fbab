from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from games import computers
from games.computer_players.actions import think
from games.lobby import actions as lobby
from tests.support import cast
from tests.support.seventh_game import Matches

pytestmark = pytest.mark.usefixtures("db", "clock", "seventh_game")


@pytest.fixture
def game(db, clock, seventh_game, monkeypatch):
    monkeypatch.setattr(computers, "choose", Mock(side_effect=ZeroDivisionError))
    game = cast.waiting("matches", 2)
    for name in ("Hal", "Deep"):
        lobby.seat_player(game.pk, cast.gm(), name, computer=True)
    return cast.fresh(game)


def test_a_computer_that_crashes_plays_a_legal_order_and_the_gm_is_told_once(game):
    for _ in range(3):
        think(game.pk, cast.fresh(game).turn_id)
    assert cast.report(game, 3)["Hal"]["ruling"] == "accepted"
    assert [notice.body.split(",")[0] for notice in cast.notices("gm", "gm")] == ["Hal", "Deep"]


def test_a_game_with_no_order_to_be_had_is_set_aside_and_tried_less_and_less_often(game, monkeypatch):
    monkeypatch.setattr(Matches, "legal", Mock(side_effect=ZeroDivisionError))
    for _ in range(8):
        think(game.pk, game.turn_id)
    assert cast.fresh(game).turn.think_at == timezone.now() + timedelta(minutes=10)
    assert [notice.subject for notice in cast.notices("gm", "gm")] == ["Test game: set aside"]
