import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.servers import environment

pytestmark = pytest.mark.slow
MESSAGE = b"From ann@example.com Tue Dec 29 10:00:00 2026\nFrom: ann@example.com\n\nBuns\n"


def pipe(folder, message=MESSAGE):
    command = [sys.executable, "-m", "nomicweb", "receive-mail", "--data", folder]
    return subprocess.run(command, input=message, env=environment(), capture_output=True, timeout=120)


def test_a_message_is_stored_with_none_of_the_sites_variables(migrated_folder, tmp_path):
    folder = shutil.copytree(migrated_folder, tmp_path / "site")
    done = pipe(folder)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    with closing(sqlite3.connect(folder / "nomicweb.sqlite3")) as database:
        assert database.execute("SELECT sender FROM inbound_incomingmail").fetchall() == [
            ("ann@example.com",)
        ]


def test_the_server_is_told_to_keep_a_message_that_could_not_be_stored(tmp_path):
    done = pipe(tmp_path)
    assert done.returncode == 75 and b"There is no site" in done.stderr
    (tmp_path / "nomicweb.sqlite3").touch()
    assert pipe(tmp_path).returncode == 75
    assert pipe(tmp_path, b"\n").returncode == 65
