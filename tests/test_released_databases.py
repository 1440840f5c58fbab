"""A database from each release must open whole in this one. Never regenerate these files: add another."""

import lzma
from pathlib import Path

import pytest
from django.urls import reverse

from games.models import Game, Rating
from games.results.actions import update_results
from games.turns import actions as turns
from nomicweb.players.models import User
from tests.support import cast
from tests.support.servers import environment, nomicweb
from tests.support.site import using_database

DATABASES = Path(__file__).parent / "fixtures" / "databases"
KINDS = {"cottaging", "mornington", "anti-mc", "czech", "flag", "ostrich"}


@pytest.fixture(params=["1.0.0"])
def upgraded(request, db, tmp_path):
    database = tmp_path / "nomicweb.sqlite3"
    database.write_bytes(lzma.decompress((DATABASES / f"{request.param}.sqlite3.xz").read_bytes()))
    nomicweb("manage", "migrate", env=environment(NOMICWEB_DATA=tmp_path))
    with using_database(f"sqlite:///{database}"):
        yield


def test_every_game_of_a_released_database_verifies_reads_and_plays_on(upgraded, client):
    games = Game.objects.exclude(status="open")
    assert set(games.values_list("kind", "status")) == {
        (kind, status) for kind in KINDS for status in ("running", "finished")
    }
    for game in games:
        assert cast.difference_on_replay(game) is None
        for path in (game.get_absolute_url(), reverse("games:report", args=[game.pk, game.turns_played])):
            assert client.get(path).status_code == 200
        if game.turn:
            turns.run_turn_now(game.pk, User.objects.get(username="demo-gm"), game.turn.ref)
            assert cast.fresh(game).turns_played > game.turns_played
            assert cast.difference_on_replay(game) is None

    corrected = Game.objects.get(title="Demo: a corrected game")
    assert corrected.turns.filter(status="superseded").count() == 1
    assert cast.report(corrected, 2)["Demo Amber"]["played"] == "Tongue + Handcuffs", "It was pending."
    assert corrected.press.get().turn_number == 2, "It was held."

    update_results()
    finished = Game.objects.filter(status="finished", is_practice=False)
    assert all(game.results.count() >= game.size for game in finished) and Rating.objects.exists()
