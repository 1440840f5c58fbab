import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.core.cache import caches
from django.db import connection
from redis import Redis

from games import tasks
from games.engine.registry import GAMES
from games.models import Game, Order
from nomicweb.ops import backups
from nomicweb.ops.backups import BackupError, back_up, restore
from nomicweb.players.models import User
from tests.support import cast
from tests.support.clubs import eventful_club
from tests.support.servers import environment, nomicweb
from tests.support.site import using_database


def contents():
    """Every row, but for those that a running site changes by itself."""
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models()
        if model._meta.label not in ("games.Heartbeat", "games.Outage", "notices.Notice")
    } | {"GMs": set(Game.objects.values_list("pk", "gms"))}


def test_a_running_site_moves_from_sqlite_to_postgresql_with_every_game_verifying(
    site, postgres_server, tmp_path
):
    cast.play_out(cast.running())
    for kind, rules in GAMES.items():
        game = cast.play_turn(cast.play_turn(cast.running(kind, rules.info.sizes[0])))
    cast.send(game, next(iter(game.turn.to_play.values())))
    cast.votes(eventful_club().proposals.first(), Bob="pass").trials.create(game="czech", size=2, options=[])
    for catch_up in (tasks.update_results, tasks.advance_clubs, tasks.publish_issues):
        catch_up()  # Or the site would, between the backup and the comparison.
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
    version = backups._version

    def order_meanwhile():
        cast.send(game, "Ann")
        connection.close()

    def version_after_an_order():
        with ThreadPoolExecutor() as pool:
            pool.submit(order_meanwhile).result()
        return version()

    with monkeypatch.context() as patch:
        patch.setattr(backups, "_version", version_after_an_order)
        back_up(tmp_path / "backup")
    assert Order.objects.count() == 1
    restore(tmp_path / "backup")
    assert Order.objects.count() == 0


def from_a_newer_version(data):
    header, rows = gzip.decompress(data).split(b"\n", 1)
    other = json.loads(header) | {"version": "9.9", "migrations": ["games.9999_later"]}
    return gzip.compress(json.dumps(other).encode() + b"\n" + rows)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:-200], "not a whole Nomicweb backup"),
        (lambda data: b"", "not a Nomicweb backup"),
        (lambda data: b"SQLite format 3", "not a Nomicweb backup"),
        (lambda data: gzip.compress(b"[" * 100_000), "not a Nomicweb backup"),
        (lambda data: gzip.decompress(data).replace(b'"app_label": "games",', b""), "damaged at line"),
        (lambda data: data + gzip.compress(b"{oops\n"), "damaged at line"),
        (from_a_newer_version, "made by Nomicweb 9.9, which is newer"),
        (lambda data: gzip.decompress(data).replace(b'"migrations": [', b'"migrations": [1,'), "at line 1"),
        (lambda data: data + gzip.compress(gzip.decompress(data).splitlines()[-1]), "damaged at line"),
        (lambda data: data + gzip.compress(b'{"model": "games.nothing", "fields": {}}'), "damaged at line"),
        (
            lambda data: gzip.decompress(data).replace(b'"content_type": 1,', b'"content_type": 999,'),
            "missing",
        ),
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


def test_restoring_empties_our_caches_and_nothing_else_in_redis(db, redis_server, settings, tmp_path):
    shared = {"BACKEND": "nomicweb.ops.cache.ForgivingRedisCache", "LOCATION": redis_server.url}
    settings.CACHES = settings.CACHES | {"default": shared | {"KEY_PREFIX": "nomicweb"}}
    redis = Redis.from_url(redis_server.url)
    redis.mset({"another program": "kept", ":1:another Django site": "kept"})
    back_up(tmp_path / "backup")
    for cache in caches.all():
        cache.set("page", "stale")
    restore(tmp_path / "backup")
    assert {cache.get("page") for cache in caches.all()} == {None}
    assert redis.dbsize() == 2


def test_backup_overwrites_nothing_and_names_a_folder_with_no_site(tmp_path):
    def refusal(file):
        return nomicweb("backup", file, "--data", tmp_path / "typo", env=environment(), check=False).stderr

    (tmp_path / "old").touch()
    assert "already exists" in refusal(tmp_path / "old")
    assert "no site in" in refusal(tmp_path / "new")
    assert not (tmp_path / "typo").exists()
