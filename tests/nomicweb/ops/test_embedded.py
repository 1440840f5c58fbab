import threading
from types import SimpleNamespace

import pytest

from nomicweb.celery import app
from nomicweb.ops import embedded
from nomicweb.ops.embedded import THREADS, LanePool


@pytest.fixture
def pool():
    pool = LanePool(app=app)
    pool.start()
    yield pool
    pool.stop()


def send(pool, name, work, body=""):
    route = app.amqp.router.route({}, name)
    request = {"delivery_info": {"routing_key": route["queue"].name, "priority": route.get("priority")}}
    pool.apply_async(
        lambda *_: work(), (name, "", request, body), callback=lambda _: None, accept_callback=None
    )


def test_stuck_mail_and_computers_hold_up_no_deadline(pool):
    release, resolved = threading.Event(), threading.Event()
    for number in range(20):
        send(pool, "nomicweb.notices.tasks.deliver", release.wait, number)
        send(pool, "games.tasks.think", release.wait, number)
    send(pool, "games.tasks.resolve", resolved.set)
    try:
        assert resolved.wait(20)
    finally:
        release.set()


def test_a_long_queue_of_turns_holds_up_no_sweep(pool):
    release, swept = threading.Event(), threading.Event()
    for number in range(20):
        send(pool, "games.tasks.resolve", release.wait, number)
    send(pool, "games.tasks.sweep", swept.set)
    try:
        assert swept.wait(20)
    finally:
        release.set()


def test_a_crowd_in_practice_holds_up_no_real_games_computer(pool):
    release, thought = threading.Event(), threading.Event()
    send(pool, "games.tasks.think_in_practice", release.wait)
    send(pool, "games.tasks.think", thought.set)
    try:
        assert thought.wait(20)
    finally:
        release.set()


@pytest.mark.parametrize(("busy_for", "glances"), [(0, 1), (3, 4), (1000, embedded.MOST_GLANCES)])
def test_what_can_wait_starts_at_the_first_lull_but_never_starves(monkeypatch, busy_for, glances):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, process_time=lambda: sum(slept[:busy_for]))
    monkeypatch.setattr(embedded, "time", clock)
    embedded.wait_for_a_lull()
    assert len(slept) == glances


def test_a_task_that_is_already_waiting_is_not_queued_again(pool):
    release, done, runs = threading.Event(), threading.Event(), []
    send(pool, "games.tasks.think", release.wait, "first")
    for _ in range(5):
        send(pool, "games.tasks.think", lambda: runs.append(1), "again")
    send(pool, "games.tasks.think", done.set, "last")
    release.set()
    assert done.wait(20)
    assert runs == [1]


def test_every_task_has_a_lane_and_everything_scheduled_is_a_task():
    app.loader.import_default_modules()
    assert {app.amqp.router.route({}, name)["queue"].name for name in app.tasks} == set(THREADS)
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= set(app.tasks)
