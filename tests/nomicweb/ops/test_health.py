from datetime import timedelta

import pytest
from django.db import connection

from games.downtime import actions as downtime
from tests.support import cast

pytestmark = pytest.mark.django_db


def test_a_site_is_healthy_only_while_it_sweeps(client, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    assert client.get("/healthz").status_code == 503
    downtime.beat("sweep")
    time_machine.shift(2)
    answer = client.get("/healthz")
    assert answer.status_code == 200
    assert answer.json() == {
        "ok": True,
        "database": True,
        "broker": True,
        "last_sweep_seconds": 2.0,
        "oldest_overdue_turn_seconds": None,
    }
    time_machine.shift(60)
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize(("minutes", "status"), [(1, 200), (6, 503)])
def test_the_oldest_overdue_turn_is_reported(client, time_machine, minutes, status):
    game = cast.running()
    time_machine.move_to(game.turn.deadline + timedelta(minutes=minutes), tick=False)
    downtime.beat("sweep")
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["oldest_overdue_turn_seconds"]) == (status, minutes * 60)


def test_a_database_that_can_be_read_but_not_written_is_unhealthy(client):
    downtime.beat("sweep")
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = ON")
        answer = client.get("/healthz")
        cursor.execute("PRAGMA query_only = OFF")
    assert (answer.status_code, answer.json()["database"]) == (503, False)
