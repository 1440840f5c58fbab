import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.db import connection

from games.engine.registry import GAMES
from games.models import Game, Order
from nomicweb import backups
from nomicweb.backups import BackupError, back_up, restore
from nomicweb.players.models import User
from tests.support import cast
from tests.support.servers import environment, nomicweb
from tests.support.site import using_database


def contents():
    """Every row, but for those that a running site changes by itself."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models()
        if model._meta.label not in ("games.Heartbeat", "notices.Notice")
    } | {"GMs": set(Game.objects.values_list("pk", "gms"))}


def test_a_running_site_moves_from_sqlite_to_postgresql_with_every_game_verifying(
    site, postgres_server, tmp_path
):
    cast.play_out(cast.running())
    for kind, rules in GAMES.items():
        game = cast.play_turn(cast.play_turn(cast.running(kind, rules.info.sizes[0])))
    cast.send(game, next(iter(game.turn.to_play.values())))
    file = tmp_path / "site.jsonl.gz"
    nomicweb("backup", file, env=site.env)
    before = contents()
    assert file.stat().st_mode & 0o077 == 0
    assert "--replace" in nomicweb("restore", file, env=site.env, check=False).stderr

    url = postgres_server.create("moved")
    nomicweb("restore", file, env=environment(DATABASE_URL=url, SECRET_KEY="new"))
    with using_database(url):
        assert contents() == before
        assert [cast.difference_on_replay(each) for each in Game.objects.all()] == [None] * (len(GAMES) + 1)
        assert cast.play_turn(cast.running()).turns_played == 1

    cast.running()
    nomicweb("restore", file, "--replace", env=site.env)
    assert contents() == before


def test_a_backup_is_of_one_instant_and_holds_up_no_order(postgres, tmp_path, monkeypatch):
    game = cast.running()
    models = backups._models

    def order_meanwhile():
        cast.send(game, "Ann")
        connection.close()

    def models_after_an_order():
        with ThreadPoolExecutor() as pool:
            pool.submit(order_meanwhile).result()
        return models()

    with monkeypatch.context() as patch:
        patch.setattr(backups, "_models", models_after_an_order)
        back_up(tmp_path / "backup")
    assert Order.objects.count() == 1
    restore(tmp_path / "backup")
    assert Order.objects.count() == 0


def from_another_version(data):
    header, rows = gzip.decompress(data).split(b"\n", 1)
    other = json.loads(header) | {"version": "9.9", "migrations": []}
    return gzip.compress(json.dumps(other).encode() + b"\n" + rows)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:-200], "not a whole Nomicweb backup"),
        (lambda data: b"", "not a Nomicweb backup"),
        (lambda data: b"SQLite format 3", "not a Nomicweb backup"),
        (lambda data: gzip.compress(b"[" * 100_000), "not a Nomicweb backup"),
        (lambda data: data + gzip.compress(b"{oops\n"), "damaged at line"),
        (from_another_version, "made by Nomicweb 9.9"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(db, tmp_path, spoil, reason):
    file = tmp_path / "backup"
    back_up(file)
    file.write_bytes(spoil(file.read_bytes()))
    cast.account("Ann")
    with pytest.raises(BackupError, match=reason):
        restore(file)
    assert User.objects.count() == 1


def test_a_backup_that_a_browser_has_unzipped_still_loads(db, tmp_path):
    file = tmp_path / "backup"
    cast.account("Ann")
    count = back_up(file)
    file.write_bytes(gzip.decompress(file.read_bytes()))
    assert restore(file) == count

    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:-1]))
    with pytest.raises(BackupError, match="not a whole"):
        restore(file)


def test_backup_overwrites_nothing_and_names_a_folder_with_no_site(tmp_path):
    def refusal(file):
        return nomicweb("backup", file, "--data", tmp_path / "typo", env=environment(), check=False).stderr

    (tmp_path / "old").touch()
    assert "already exists" in refusal(tmp_path / "old")
    assert "no site in" in refusal(tmp_path / "new")
    assert not (tmp_path / "typo").exists()
