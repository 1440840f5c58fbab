"""Orders that queue, and sites that stall, against the real servers."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Turn
from nomicweb.ops import arrivals
from nomicweb.players.models import Token
from tests.support import cast
from tests.support.cluster import PROXIED, Cluster
from tests.support.servers import fetch, wait_until


def due_in(game, seconds):
    deadline = timezone.now().replace(microsecond=0) + timedelta(seconds=seconds)
    Turn.objects.filter(pk=game.turn.pk).update(deadline=deadline, due_at=deadline)
    return deadline


def sleep_past(deadline, seconds):
    time.sleep(max((deadline - timezone.now()).total_seconds() + seconds, 0))


def send(url, game, token):
    headers = PROXIED | {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    return fetch(
        f"{url}/api/v1/games/{game.pk}/orders", json.dumps({"turn": 1, "text": "Buns"}), headers
    ).status


def tokens_for(game):
    return [Token.issue(cast.account(name), "test") for name in game.players]


@contextmanager
def every_thread_held(port):
    """Four requests that are never finished."""
    with ExitStack() as held:
        for _ in range(4):
            held.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(b"GET / HTTP/1.1\r\n")
        yield


@pytest.fixture
def cluster(postgres, redis_server, tmp_path):
    services = ("web", "beat", "sweep", "turns")
    with Cluster(tmp_path, postgres, redis_server.url, services, WEB_CONCURRENCY=1) as cluster:
        wait_until(lambda: fetch(f"{cluster.urls[0]}/healthz").status == 200, "the first sweep")
        yield cluster


def test_a_beat_waits_for_a_request_ahead_of_the_probe_and_not_for_one_behind_it(monkeypatch):
    monkeypatch.setattr(arrivals, "_last_probe", timezone.now() - timedelta(seconds=1))
    with ExitStack() as ahead:
        arrived = ahead.enter_context(arrivals.tracking())
        with arrivals.probe():
            pass
        with arrivals.tracking() as behind:
            assert arrivals.busy_since() == arrived < behind
            naps = []
            monkeypatch.setattr(arrivals, "time", SimpleNamespace(sleep=lambda _: naps.append(ahead.close())))
            arrivals.wait_for_those_ahead()
            assert (len(naps), arrivals.busy_since()) == (1, behind)


def test_orders_that_queue_past_the_deadline_in_one_process_are_played(site):
    game = cast.running(size=12)
    tokens, deadline = tokens_for(game), due_in(game, 3)
    with ThreadPoolExecutor(12) as pool, transaction.atomic():  # Which holds SQLite's write lock.
        answers = [pool.submit(send, site.url, game, token) for token in tokens]
        sleep_past(deadline, 1)
    assert [answer.result() for answer in answers] == [201] * 12
    wait_until(lambda: cast.fresh(game).turns_played, "the report")
    assert {ruling["ruling"] for ruling in cast.report(game, 1).values()} == {"accepted"}


def test_a_gunicorn_that_answers_nobody_takes_the_queued_order_and_fines_no_one(cluster):
    game = cast.running()
    token, deadline = tokens_for(game)[0], due_in(game, 3)
    with ThreadPoolExecutor() as pool, every_thread_held(cluster.ports[0]):
        answer = pool.submit(send, cluster.urls[0], game, token)
        sleep_past(deadline, 4)
        assert cast.fresh(game).turns_played == 0
    assert answer.result() == 201
    wait_until(lambda: cast.fresh(game).turn.downtime_moves, "the deadline to move")
    assert cast.fresh(game).turns_played == 0


@pytest.mark.parametrize("site_environment", [{}])
def test_a_restart_across_the_deadline_fines_no_one(site):
    game = cast.running()
    deadline = due_in(game, 2)
    site.kill()
    sleep_past(deadline, 0)
    site.start()
    wait_until(lambda: cast.fresh(game).turn.downtime_moves or cast.fresh(game).turns_played)
    assert cast.fresh(game).turns_played == 0
