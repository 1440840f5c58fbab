import subprocess
import sys

from tests.support.servers import environment

FILES = ("nomicweb.sqlite3", "nomicweb.sqlite3-shm", "nomicweb.sqlite3-wal", "secret-key")
# Ends as a crash would, so that SQLite leaves its other files behind.
WRITE = """
import os
from django.db import connection
connection.cursor().execute("CREATE TABLE IF NOT EXISTS secrets (text)")
os._exit(0)
"""


def test_a_new_or_old_database_and_key_are_private_in_an_open_folder(tmp_path):
    def modes_after_a_start():
        env = environment(NOMICWEB_DATA=tmp_path, DJANGO_SETTINGS_MODULE="nomicweb.settings")
        subprocess.run([sys.executable, "-c", WRITE], env=env, umask=0, check=True)
        return {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()}

    tmp_path.chmod(0o755)
    assert modes_after_a_start() == dict.fromkeys(FILES, 0o600)
    for name in FILES:
        (tmp_path / name).chmod(0o644)
    assert modes_after_a_start() == dict.fromkeys(FILES, 0o600)
