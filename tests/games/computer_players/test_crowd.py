"""Hints and practice games give way to real ones."""

from unittest.mock import Mock

import pytest

from games import computers, tasks
from games.computer_players import actions
from games.lobby import actions as lobby
from games.models import Game, Guest, Turn
from games.practice import actions as practice
from tests.support import cast
from tests.support.cluster import Cluster
from tests.support.ordering import let_computers_play, post, practise, read
from tests.support.pages import said
from tests.support.servers import wait_until


@pytest.fixture
def choose(monkeypatch):
    monkeypatch.setattr(computers, "choose", Mock(side_effect=computers.choose))
    return computers.choose


def test_a_hint_is_left_to_a_worker_and_outlives_a_lost_task(db, client, choose, time_machine, monkeypatch):
    game = practise(client, "czech")
    assert "Working out a hint" in said(post(client, game, do="hint"))
    assert not choose.called
    monkeypatch.setattr(tasks.think_in_practice, "delay", tasks.think_in_practice)
    time_machine.move_to(cast.fresh(game).turn.think_at)
    tasks.sweep()
    assert "Hint, not yet sent" in read(client, game)
    assert cast.fresh(game).turn.think_at is None


def test_a_hint_asked_for_while_the_computers_think_is_queued_when_they_finish(
    db, client, choose, monkeypatch
):
    game, queued = practise(client, "cottaging"), Mock()
    monkeypatch.setattr("games.core.queue.after_commit", queued)
    choose.side_effect = lambda *_: post(client, game, do="hint") and "Buns"
    actions.think(game.pk, game.turn_id)
    queued.assert_called_once_with("games.tasks.think_in_practice", game.pk, game.turn_id)


@pytest.mark.parametrize(
    ("others", "strength"), [(actions.CROWD - 2, "strong"), (actions.CROWD - 1, "middle")]
)
def test_in_a_crowd_a_strong_computer_thinks_less(db, choose, others, strength):
    choose.side_effect = lambda *_: "Buns"
    games = [_against_computers(number, computer_strength="strong") for number in range(others + 1)]
    let_computers_play(games[0])
    assert {call.args[-1] for call in choose.mock_calls} == {strength}


def test_a_real_games_computer_goes_before_those_that_have_waited_in_practice(
    postgres, redis_server, tmp_path
):
    waiting = [_against_computers(number) for number in range(3)]
    real = cast.waiting(joined=5)
    lobby.seat_player(real.pk, cast.gm(), "Hal", computer=True)
    with tasks.think.app.connection_for_write(redis_server.url) as broker:
        for task, game in [*((tasks.think_in_practice, game) for game in waiting), (tasks.think, real)]:
            task.apply_async([game.pk, cast.fresh(game).turn_id], connection=broker)
    with Cluster(tmp_path, postgres, redis_server.url, ["computers"]):
        wait_until(lambda: not Turn.objects.filter(think_at__isnull=False).exists(), "the computers")
    assert real.orders.get().pk < min(game.orders.earliest("pk").pk for game in waiting)


def _against_computers(number, **fields):
    return practice.start_practice(Guest(f"guest {number}"), Game(kind="cottaging", size=6, **fields))
