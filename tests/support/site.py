"""Fixtures for real databases and the real site. tests/conftest.py describes them."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from uuid import uuid4

import environ
import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client, override_settings

from games.core.locking import lock
from games.deadlines.steps import set_deadline
from games.models import Heartbeat, Outage
from tests.support.servers import MissingProgram, Postgres, Redis, Serve, wait_until


@contextmanager
def skip_if_missing():
    try:
        yield
    except MissingProgram as error:
        pytest.skip(str(error))


@contextmanager
def using_database(url):
    """Point the ORM, in this thread and new ones, at another database. Its transactions really commit."""
    before, connection = connections.settings["default"], connections["default"]
    config = environ.Env.db_url_config(url)
    options = before["OPTIONS"] if config["ENGINE"] == before["ENGINE"] else settings.POSTGRESQL_OPTIONS
    connections.settings["default"] = {**before, **config, "OPTIONS": options, "CONN_MAX_AGE": 0}
    del connections["default"]
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        connections["default"].close()
        connections.settings["default"], connections["default"] = before, connection
        ContentType.objects.clear_cache()


def create_tables():
    """Straight from the models, which is several times quicker than migrating.

    `make lint` checks that the migrations come to the same, and the tests of releases run them.
    """
    with override_settings(MIGRATION_MODULES=dict.fromkeys(app.label for app in apps.get_app_configs())):
        call_command("migrate", run_syncdb=True, verbosity=0)
    record_migrations()


def record_migrations():
    recorder = MigrationRecorder(connections["default"])
    for app, name in MigrationLoader(None).graph.nodes:
        recorder.record_applied(app, name)


@pytest.fixture(autouse=True)
def _database_first(request):
    """Whatever the order of a test's arguments, its other fixtures write to the database it asked for."""
    for name in {"site", "postgres"} & set(request.fixturenames):
        request.getfixturevalue(name)


@pytest.fixture(scope="session")
def postgres_server(django_db_blocker):
    with skip_if_missing(), Postgres(durable=False) as server:
        with django_db_blocker.unblock(), using_database(server.create("migrated")):
            create_tables()
        yield server


@pytest.fixture
def postgres(postgres_server, db):
    url = postgres_server.create(uuid4().hex, template="migrated")
    with using_database(url):
        yield url


@pytest.fixture
def redis_server(tmp_path):
    with skip_if_missing(), Redis(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory, django_db_blocker):
    folder = tmp_path_factory.mktemp("migrated")
    with django_db_blocker.unblock(), using_database(f"sqlite:///{folder / 'nomicweb.sqlite3'}"):
        create_tables()
    return folder


class Site(Serve):
    wait_until = staticmethod(wait_until)

    @property
    def database(self):
        return self.folder / "nomicweb.sqlite3"

    def is_beating(self):
        """Until then no deadline waits for the web process's queue."""
        return Heartbeat.objects.filter(name__startswith="web").exists()

    def pass_deadline(self, game):
        """Bring it nearer than a GM may, so that the test need not wait. Celery does the rest."""
        with lock(game.pk) as locked:
            Outage.objects.all().delete()  # A busy machine's stall would put the deadline back.
            set_deadline(locked, locked.now + timedelta(seconds=0.5))

    def sign_in(self, page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": self.url}])


def new_site(folder, migrated_folder, **variables):
    ours = {"DJANGO_SETTINGS_MODULE": "tests.support.site_settings", "SECRET_KEY": settings.SECRET_KEY}
    return Site(shutil.copytree(migrated_folder, folder / "site"), **ours | variables)


class SharedSite:
    """Started when a test first wants it, and stopped when no more do, since even an idle site is busy."""

    def __init__(self, folders):
        self.folders, self.server = folders, None

    def started(self, migrated_folder):
        if not self.server:
            self.server = new_site(self.folders.mktemp("shared"), migrated_folder).start()
            with closing(sqlite3.connect(self.server.database, timeout=30)) as database:
                database.execute("VACUUM INTO ?", [os.fspath(self.server.folder / "fresh")])
        return self.server

    def empty(self):
        """In one transaction. Heartbeats are kept, or the next test would meet a site that seems to be down.

        No id is given out again, so a task or a request left from one test finds nothing in the next.
        """
        with closing(sqlite3.connect(self.server.database, timeout=30)) as database:
            database.execute("ATTACH ? AS fresh", [os.fspath(self.server.folder / "fresh")])
            tables = {name for (name,) in database.execute("SELECT tbl_name FROM fresh.sqlite_master")}
            with database:
                for table in tables - {"games_heartbeat", "sqlite_sequence"}:
                    database.execute(f"DELETE FROM main.{table}")
                    database.execute(f"INSERT INTO main.{table} SELECT * FROM fresh.{table}")

    def stop(self):
        if self.server:
            self.server.kill()
            self.server = None


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    shared = SharedSite(tmp_path_factory)
    yield shared
    shared.stop()


@pytest.fixture
def site_environment():
    return None


@pytest.fixture
def site(db, migrated_folder, shared_site, tmp_path, site_environment):
    with ExitStack() as stack:
        if site_environment is None:
            server = shared_site.started(migrated_folder)
            stack.callback(shared_site.empty)
        else:
            server = stack.enter_context(new_site(tmp_path, migrated_folder, **site_environment))
        start = len(server.log.read_text())
        with using_database(f"sqlite:///{os.fspath(server.database)}"):
            wait_until(server.is_beating, "the site's heartbeats")
            yield server
        log = server.log.read_text()[start:]
        print(log)
        assert "Traceback" not in log, f"The site logged an exception:\n{log}"
