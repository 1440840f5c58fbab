"""SQLite ignores row locks, so these run on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import psycopg
import pytest
from django.db import connection
from django.utils import timezone

from games import tasks
from games.catalogue.cottaging.rules import Cottaging
from games.core import locking, published
from games.core.errors import Busy, Refused, Stale
from games.downtime import actions as downtime
from games.lobby import actions as lobby
from games.models import Turn
from games.orders import actions as orders
from games.turns import actions as turns
from tests.support import cast

pytestmark = pytest.mark.usefixtures("postgres")


def together(*jobs):
    """Run each job in a thread, and give what each returned or how it was refused."""

    def run(job):
        try:
            return job()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def slowed(monkeypatch, owner, name):
    """Make a step dawdle, and give an event that is set once it has begun."""
    begun, step = Event(), getattr(owner, name)

    def slow(*args):
        begun.set()
        time.sleep(0.4)
        return step(*args)

    monkeypatch.setattr(owner, name, slow)
    return begun


def test_an_order_being_saved_as_the_turn_runs_is_played(monkeypatch):
    game, gm = cast.running(), cast.gm()
    saving = slowed(monkeypatch, orders, "file_order")
    together(
        lambda: cast.send(game, "Ann", "Buns"),
        lambda: saving.wait(10) and turns.run_turn_now(game.pk, gm, game.turn.ref),
    )
    assert cast.report(game, 1)["Ann"]["ordered"] == "Buns"


def test_an_order_sent_while_the_turn_runs_gets_no_receipt(monkeypatch):
    game, gm, ann = cast.running(), cast.gm(), cast.account("Ann")
    running = slowed(monkeypatch, Cottaging, "resolve")
    _, answer = together(
        lambda: turns.run_turn_now(game.pk, gm, game.turn.ref),
        lambda: running.wait(10) and orders.submit_order(game.pk, ann, game.turn.ref, "Buns"),
    )
    assert isinstance(answer, Stale)
    assert not game.orders.exists()


def test_four_workers_resolve_a_turn_once(monkeypatch):
    game = cast.running()
    Turn.objects.filter(pk=game.turn.pk).update(deadline=timezone.now() - timedelta(seconds=1))
    slowed(monkeypatch, Cottaging, "resolve")
    together(*[lambda: turns.resolve_turn(game.pk, game.turn.pk)] * 4)
    assert list(game.turns.order_by("id").values_list("number", "failures")) == [(1, 0), (0, 0), (2, 0)]
    assert len(cast.notices("Ann", "report")) == 1


def test_the_last_seat_goes_to_one_of_those_who_race_for_it(monkeypatch):
    game = cast.waiting(joined=5)
    rivals = [cast.account(name) for name in ("Flo", "Gus", "Hal")]
    slowed(monkeypatch, lobby, "add_to_list")
    answers = together(*[lambda user=user: lobby.join(game.pk, user, user.username) for user in rivals])
    assert sum(isinstance(answer, Refused) for answer in answers) == 2
    assert game.seats.count() == 6


def test_a_game_whose_row_stays_locked_holds_up_no_worker_and_fines_nobody(postgres, monkeypatch):
    stuck, other = cast.running(), cast.running()
    monkeypatch.setattr(locking.lock.__wrapped__, "__defaults__", (locking.TASK_WAIT,))
    with psycopg.connect(postgres) as holder:
        holder.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [stuck.pk])
        with pytest.raises(Busy):
            cast.send(stuck, "Ann")
        Turn.objects.filter(status="open").update(deadline=timezone.now() - timedelta(milliseconds=100))
        downtime.beat("web")
        tasks.resolve([(game.pk, game.turn.pk) for game in (stuck, other)])
        assert [cast.fresh(game).turns_played for game in (stuck, other)] == [0, 1]
    turns.resolve_turn(stuck.pk, stuck.turn.pk)
    assert (cast.fresh(stuck).turns_played, cast.fresh(stuck).turn.downtime_moves) == (0, 1)


def test_those_to_play_are_listed_in_the_order_of_play():
    game = cast.play_turn(cast.running())
    (report,) = published.reports(game, game.turns.filter(number=1))
    assert list(published.game(game).to_play) == list(report.to_play) == game.players
