import json
from datetime import timedelta

import psycopg

from nomicweb.players.models import Token
from tests.support import cast
from tests.support.cluster import PROXIED, Cluster
from tests.support.servers import fetch, wait_until


def test_a_deadline_resolves_through_postgresql_redis_worker_and_beat(
    postgres, postgres_server, redis_server, tmp_path
):
    services = ("web", "beat", "sweep", "turns")
    with Cluster(tmp_path, postgres, redis_server.url, services, WEB_CONCURRENCY=1) as cluster:
        (url,) = cluster.urls

        def health():
            return json.loads(fetch(f"{url}/healthz").text)

        wait_until(lambda: health()["ok"], "the first sweep")
        game = cast.running(turn_length=timedelta(seconds=3))
        order = cast.send(game, "Ann")
        wait_until(lambda: cast.fresh(game).turns_played, "the deadline")
        assert cast.report(game, 1)["Ann"]["ordered"] == order.text
        assert game.turns.get(number=1).published_at > game.turn.deadline
        assert "Traceback" not in cluster.output()

        assert fetch(f"{url}/").headers["Location"].startswith("https://")
        assert fetch(f"{url}/games/{game.pk}/turns/1/", headers=PROXIED).status == 200
        assert fetch(f"{url}/", headers=PROXIED | {"Host": "elsewhere.example"}).status == 400
        assert fetch(f"{url}/", b"x", PROXIED | {"Content-Length": str(11 * 2**20)}).status == 413

        # A body that is not bytes is sent in chunks.
        as_ann = PROXIED | {"Authorization": f"Bearer {Token.issue(cast.account('Ann'), 'Test')}"}
        chunks = iter([b'{"text": ', b'"In two chunks"}'])
        assert fetch(f"{url}/api/v1/games/{game.pk}/press", chunks, as_ann).status == 201

        redis_server.kill()
        assert (health()["ok"], health()["broker"], health()["database"]) == (False, False, True)
        assert fetch(f"{url}/games/{game.pk}/turns/1/", headers=PROXIED).status == 200
        redis_server.start()
        played = cast.fresh(game).turns_played
        wait_until(lambda: cast.fresh(game).turns_played > played, "a deadline after Redis came back")

        name = postgres.rpartition("/")[2]
        with psycopg.connect(postgres_server.url(), autocommit=True) as admin:
            admin.execute(f'DROP DATABASE "{name}" WITH (FORCE)')
        assert (health()["ok"], health()["broker"], health()["database"]) == (False, True, False)
