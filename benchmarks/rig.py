"""What the sections measure: PostgreSQL, Redis and a stock of games, started when first asked for."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.db import connection
from django.test import Client

from benchmarks import stock, wrk
from tests.support.cluster import PROXIED, SERVICES, Cluster
from tests.support.servers import Postgres, Redis, fetch, wait_until
from tests.support.site import Site, using_database


@dataclass(frozen=True)
class Scale:
    games: int = 10_000
    rounds: int = 3
    wrk_seconds: int = 3
    samples: int = 100
    deadline_seconds: int = 20
    burst: int = 1_000
    idle_seconds: int = 60
    open_pages: int = 200
    soak_seconds: int = 3600
    strangers: int = 30
    crowd_seconds: int = 60
    stop_times: int = 10_000_000
    stations: int = 400


QUICK = Scale(
    games=300,
    rounds=1,
    wrk_seconds=1,
    samples=5,
    deadline_seconds=3,
    burst=20,
    idle_seconds=2,
    open_pages=10,
    soak_seconds=40,
    strangers=4,
    crowd_seconds=8,
    stop_times=20_000,
    stations=40,
)


class Rig(ExitStack):
    def __init__(self, folder, scale):
        super().__init__()
        self.folder, self.scale = folder, scale

    @cached_property
    def postgres(self):
        return self.enter_context(Postgres())

    @cached_property
    def bare(self):
        server = self.enter_context(wrk.Bare(self.folder))
        wrk.rate(server.url, PROXIED, 1)
        return server

    def bare_rate(self):
        """The yardstick, as it is just now."""
        return wrk.rate(self.bare.url, PROXIED, 1)

    @property
    def set_ups(self):
        """Each starts a site with no games, points the ORM at it, and yields its address."""
        return {"One process": self._one_process, "Compose": self._compose}

    @contextmanager
    def _one_process(self, name):
        site = Site(self.folder / name, SECRET_KEY=settings.SECRET_KEY, TRUSTED_PROXIES=1)
        with site, using_database(f"sqlite:///{site.database}"):
            yield site.url

    @contextmanager
    def _compose(self, name):
        database = self.postgres.create(name)
        Cluster(self.folder, database, "", ()).migrate()
        with using_database(database), self.site(database, SERVICES) as url:
            wait_until(lambda: fetch(f"{url}/healthz").status == 200, "/healthz")
            yield url

    @cached_property
    def played(self):
        url = self.postgres.create("stock")
        Cluster(self.folder, url, "", ()).migrate()
        with using_database(url):
            played = stock.play()
            stock.fill(played, self.scale.games)
        return played

    def database(self, name):
        """The URL of a new database with the stock in it, so that no section sees what another did."""
        assert self.played
        return self.postgres.create(name, template="stock")

    @contextmanager
    def site(self, database_url, services, **variables):
        """Those services of docker-compose.yml, with a Redis of their own. Yields the site's address."""
        folder = Path(mkdtemp(dir=self.folder))
        variables["SECRET_KEY"] = settings.SECRET_KEY
        with Redis(folder) as redis, Cluster(folder, database_url, redis.url, services, **variables) as site:
            yield site.urls[0]
            if "Traceback" in (log := site.output()):
                raise RuntimeError(f"The site logged an exception:\n{log}")


def signed_in(user):
    """The headers of a browser that has signed in and has seen a form."""
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    return PROXIED | {"Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={'b' * 32}"}


def count_queries(path, headers):
    """On a second visit, and with the session's and the account's queries."""
    client, queries = Client(headers=headers | {"Host": "localhost"}), []

    def note(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    client.get(path)
    with connection.execute_wrapper(note):
        assert client.get(path).status_code == 200, path
    return len(queries)
