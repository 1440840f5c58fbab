"""Backups that are loaded by a version with more migrations than the one that made them."""

import gzip
import json
from pathlib import Path
from uuid import uuid4

import pytest
from django.db import connection, migrations, models
from django.db.migrations.loader import MigrationLoader

from games.models import Game
from nomicweb.ops.backups import BackupError, back_up, restore
from nomicweb.ops.schema import Schema, migrate_to_latest
from tests.support import cast
from tests.support.site import using_database

BACKUP = Path(__file__).parents[2] / "fixtures" / "backups" / "1.0.0.jsonl.gz"
HEADER, *ROWS = map(json.loads, gzip.decompress(BACKUP.read_bytes()).splitlines())
NOTICES = [row for row in ROWS if row["model"] == "notices.notice"]
SLOW_APPS = ("games", "network")


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, db, tmp_path):
    if request.param == "sqlite":
        url = f"sqlite:///{tmp_path / 'nomicweb.sqlite3'}"
    else:
        url = request.getfixturevalue("postgres_server").create(uuid4().hex)
    with using_database(url):
        yield


@pytest.fixture
def later_migrations(monkeypatch):
    """Give it operations, and each becomes a further migration of the notices app."""
    operations = []
    load_disk = MigrationLoader.load_disk

    def load_more(loader):
        load_disk(loader)
        last = max(key for key in loader.disk_migrations if key[0] == "notices")
        for number, operation in enumerate(operations, 9000):
            migration = migrations.Migration(f"{number}_later", "notices")
            migration.dependencies, migration.operations = [last], [operation]
            last = ("notices", migration.name)
            loader.disk_migrations[last] = migration

    monkeypatch.setattr(MigrationLoader, "load_disk", load_more)
    return operations.extend


@pytest.fixture
def few_apps(monkeypatch):
    """Leave out the migrations that take seconds."""
    load_disk = MigrationLoader.load_disk

    def load_fewer(loader):
        load_disk(loader)
        kept = {key: each for key, each in loader.disk_migrations.items() if key[0] not in SLOW_APPS}
        loader.disk_migrations = kept

    monkeypatch.setattr(MigrationLoader, "load_disk", load_fewer)


@pytest.fixture
def small_backup(tmp_path):
    """The released backup's accounts and a few of its notices, which load quicker."""
    rows = [row for row in ROWS if row["model"] == "players.user"] + NOTICES[:3]
    migrations = [name for name in HEADER["migrations"] if not name.startswith(SLOW_APPS)]
    header, path = HEADER | {"rows": len(rows), "migrations": migrations}, tmp_path / "small.jsonl"
    path.write_text("\n".join(map(json.dumps, [header, *rows])))
    return path


def test_a_backup_goes_through_later_migrations_and_a_failure_changes_nothing(
    empty_database, few_apps, later_migrations, small_backup, tmp_path
):
    def fill(apps, editor):
        notices = apps.get_model("notices.Notice").objects
        notices.update(later=models.F("heading"))
        notices.create(user_id=notices.first().user_id, heading="New", later="New")

    def fail(apps, editor):
        raise BackupError("A migration failed.")

    def laters():
        return list(
            Schema.of_database().apps.get_model("notices.Notice").objects.order_by("pk").values("later")
        )

    later_migrations(
        [
            migrations.RenameField("notice", "subject", "heading"),
            migrations.AddField("notice", "later", models.TextField(null=True)),
            migrations.RunPython(fill),
            migrations.AlterField("notice", "later", models.TextField()),
        ]
    )
    restore(small_backup)
    subjects = [row["fields"]["subject"] for row in NOTICES[:3]]
    assert laters() == [{"later": subject} for subject in [*subjects, "New"]]

    cast.account("Lou")
    back_up(tmp_path / "before")
    later_migrations([migrations.RunPython(fail)])
    with pytest.raises(BackupError, match="A migration failed"):
        restore(small_backup)
    back_up(tmp_path / "after")
    before, after = (gzip.decompress((tmp_path / name).read_bytes()) for name in ("before", "after"))
    assert before == after and b"lou-account" in after


def test_a_backup_replaces_a_newer_site_and_leaves_other_tables_alone(
    postgres, later_migrations, small_backup
):
    later_migrations([migrations.RunPython(migrations.RunPython.noop)])
    migrate_to_latest()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE games_not_ours AS SELECT 1")
    cast.running(title="Discarded")
    restore(small_backup)
    assert "games_not_ours" in connection.introspection.table_names()
    assert not Game.objects.filter(title="Discarded").exists()
