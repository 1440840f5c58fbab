"""Fixtures for every test. Plain database tests use pytest-django's `db`, on SQLite in memory.

postgres        Runs the test on a fresh database of a real PostgreSQL, and gives its URL. Commits
                are real and each thread has its own connection (close it when the thread ends), so this is
                the fixture for races. Fixtures that ask for `db` write there too.
redis_server    A real Redis: `.url`, `.kill()`, `.start()`.
site            The real `nomicweb serve`, with real Celery deadlines. The tests share one, whose database is
                emptied after each. The test's ORM uses that database, so set games up with models and actions
                as usual (on the real clock). It has `.url`, `.sign_in(page, user)`, `.wait_until(condition)`,
                `.pass_deadline(game)` and an account named "owner". Ids do not start again from 1. An
                exception in its log fails the test. For a server of its own, to `.stop()`, `.kill()` or
                `.start()`, a test gives `site_environment` a dict of variables.
stand_in        A push or chat service on loopback, which the site may call: `.url`, `.calls`, `.statuses`.
page            A page in Chromium. With `site` or `live_server`, `page.goto("/games/")` goes there. A console
                error, an uncaught exception or a request to another host fails the test; a test that expects
                one takes it out of the list `browser_problems`.
new_page        Makes more such pages, each with its own cookies, from Playwright's context options:
                `new_page(viewport={"width": 375, "height": 700}, java_script_enabled=False)`.

Game seeds and computer players' choices that are made in the test's own process follow from the test's name.

A test that needs a server or a browser is marked `slow`: `make test ARGS="-m 'not slow'"` leaves those out.
A test whose program is not installed skips and says how to get it. With CI set, a skip is a failure.
"""

import gc
import os
import random
from types import SimpleNamespace

import pytest
from django.core.cache import caches

from games.downtime import actions as downtime
from nomicweb import identity

pytest_plugins = ["tests.support.site", "tests.support.browser", "tests.support.stand_in"]
SLOW_FIXTURES = {"site", "browser", "postgres_server", "redis_server"}
AMONG_SITE_TESTS = pytest.StashKey[bool]()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    from tests.support.site import record_migrations  # A plugin, which pytest must import first.

    with django_db_blocker.unblock():
        record_migrations()


@pytest.fixture(autouse=True)
def _empty_cache():
    for cache in caches.all():
        cache.clear()
    identity.adopt(identity.DEFAULT)


@pytest.fixture(autouse=True)
def _seeded_games(request, monkeypatch):
    source = random.Random(request.node.nodeid.partition("@")[0])
    seeded = SimpleNamespace(token_hex=lambda size: source.randbytes(size).hex())
    for module in ("turns.steps", "computer_players.actions", "demo"):
        monkeypatch.setattr(f"games.{module}.secrets", seeded)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Files that start the site take longest. They go first, so that no worker is left to finish alone."""
    for item in items:
        if SLOW_FIXTURES & set(item.fixturenames) or "[postgres" in item.name:
            item.add_marker("slow")
    result = yield
    first = {item.path for item in items if "site" in item.fixturenames}
    items.sort(key=lambda item: item.path not in first)
    for item in items:
        item.stash[AMONG_SITE_TESTS] = item.path in first
    return result


@pytest.fixture(autouse=True)
def _no_idle_site(request, shared_site):
    if not request.node.stash[AMONG_SITE_TESTS]:
        shared_site.stop()


def pytest_collection_finish():
    """The collector would otherwise walk every module and every test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _no_outage_left_over():
    downtime._unsaved.clear()
