from threading import Event

import pytest

from games.models import Game
from nomicweb.ops import nightly
from nomicweb.ops.backups import restore
from tests.support import cast
from tests.support.servers import Serve, wait_until
from tests.support.visiting import owner


@pytest.fixture
def folder(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


def test_each_night_has_one_backup_and_only_the_oldest_of_ours_are_deleted(folder, time_machine):
    folder.mkdir()
    (folder / "before-the-upgrade.jsonl.gz").touch()
    (folder / ".nightly-2027-01-01.jsonl.gz.half").touch()
    for moment in ("04 03:00", "05 03:00", "06 03:00", "06 15:00", "07 02:59"):
        time_machine.move_to(f"2027-01-{moment} +0000")
        cast.waiting()
        nightly.back_up_if_due(2)
    assert sorted(path.name for path in folder.iterdir()) == [
        "before-the-upgrade.jsonl.gz",
        "nightly-2027-01-05.jsonl.gz",
        "nightly-2027-01-06.jsonl.gz",
    ]
    restore(nightly.kept()[-1])
    assert Game.objects.count() == 3


def test_a_failure_keeps_the_old_backups_and_tells_the_owner_once(folder, time_machine, monkeypatch):
    def full_disk(path):
        raise OSError("No space left on device")

    boss, stop = owner(), Event()
    stop.set()
    time_machine.move_to("2027-01-04 12:00 +0000")
    nightly.back_up_if_due(1)
    before = nightly.kept()
    time_machine.shift(86_400)
    monkeypatch.setattr(nightly, "back_up", full_disk)
    for _ in range(2):
        nightly.keep_backing_up(1, stop)
    assert nightly.kept() == before != []
    assert "No space left" in boss.notices.get().text


@pytest.mark.slow
def test_serve_makes_the_missing_backup_as_it_starts(migrated_folder, tmp_path):
    (tmp_path / "nomicweb.sqlite3").write_bytes((migrated_folder / "nomicweb.sqlite3").read_bytes())
    with Serve(tmp_path, "--keep-backups", 3):
        wait_until(lambda: list(tmp_path.glob(f"backups/{nightly.PATTERN}")))
    (made,) = (tmp_path / "backups").iterdir()
    assert made.stat().st_mode & 0o077 == 0
