"""Fixtures for real databases and the real site. tests/conftest.py describes them."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from uuid import uuid4

import environ
import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import connections
from django.test import Client

from tests.support.servers import MissingProgram, Postgres, Redis, Serve, environment, nomicweb, wait_until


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


@pytest.fixture(autouse=True)
def _database_first(request):
    """Whatever the order of a test's arguments, its other fixtures write to the database it asked for."""
    for name in {"site", "postgres"} & set(request.fixturenames):
        request.getfixturevalue(name)


@pytest.fixture(scope="session")
def postgres_server():
    with skip_if_missing(), Postgres(durable=False) as server:
        url = server.create("migrated")
        nomicweb("manage", "migrate", env=environment(DATABASE_URL=url, SECRET_KEY=settings.SECRET_KEY))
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
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    nomicweb("manage", "migrate", env=environment(NOMICWEB_DATA=folder))
    return folder


class Site(Serve):
    wait_until = staticmethod(wait_until)

    @property
    def database(self):
        return self.folder / "nomicweb.sqlite3"

    def sign_in(self, page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": self.url}])


def copy_database(source, target):
    """Safe while a server has either open."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target, timeout=30)) as new:
        old.backup(new)


def new_site(folder, migrated_folder, **variables):
    ours = {"DJANGO_SETTINGS_MODULE": "tests.support.site_settings", "SECRET_KEY": settings.SECRET_KEY}
    return Site(shutil.copytree(migrated_folder, folder / "site"), **ours | variables)


@pytest.fixture(scope="session")
def shared_site(migrated_folder, tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("shared"), migrated_folder) as server:
        copy_database(server.database, server.folder / "fresh")
        with closing(sqlite3.connect(server.folder / "fresh")) as fresh, fresh:
            # Or each test would begin with an outage that dates from now.
            fresh.execute("DELETE FROM games_heartbeat")
        yield server


@pytest.fixture
def site_environment():
    return None


@pytest.fixture
def site(db, migrated_folder, tmp_path, site_environment, request):
    with ExitStack() as stack:
        if site_environment is None:
            server = request.getfixturevalue("shared_site")
            stack.callback(copy_database, server.folder / "fresh", server.database)
        else:
            server = stack.enter_context(new_site(tmp_path, migrated_folder, **site_environment))
        start = len(server.log.read_text())
        with using_database(f"sqlite:///{os.fspath(server.database)}"):
            yield server
        log = server.log.read_text()[start:]
        print(log)
        assert "Traceback" not in log, f"The site logged an exception:\n{log}"
