import secrets
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest

from nomicweb.ops.folders import stored_secret_key
from tests.support.servers import environment, nomicweb


@pytest.fixture
def production(tmp_path):
    return environment(
        NOMICWEB_PRODUCTION="true",
        NOMICWEB_DATA=tmp_path,
        SECRET_KEY=secrets.token_urlsafe(48),
        ALLOWED_HOSTS="games.example.org, www.games.example.org",
    )


def test_production_passes_djangos_deployment_checks(production):
    done = nomicweb("manage", "check", "--deploy", "--fail-level", "WARNING", env=production)
    assert "no issues (1 silenced)" in done.stdout


@pytest.mark.parametrize("name", ["SECRET_KEY", "ALLOWED_HOSTS"])
def test_production_refuses_to_start_without(production, name):
    done = nomicweb("serve", "--port", 0, env=production | {name: ""}, check=False)
    assert done.returncode == 1
    assert done.stderr == f"nomicweb serve: Production needs {name} set. See docs/server.md.\n"


def test_processes_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(stored_secret_key, [tmp_path / "new"] * 8))
    (path,) = (tmp_path / "new").iterdir()
    assert path.stat().st_mode & 0o077 == 0
    assert len(key) >= 50
    assert stored_secret_key(tmp_path / "other") != key


def test_pages_allow_no_inline_script_and_no_other_host(client, db):
    policy = client.get("/accounts/login/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def printed(expression, env):
    code = f"import datetime, zoneinfo; from django.conf import settings; print({expression})"
    return nomicweb("manage", "shell", "--verbosity", 0, "--command", code, env=env).stdout.strip()


def test_hsts_preload_is_off_until_the_owner_asks(production):
    assert printed("settings.SECURE_HSTS_PRELOAD", production) == "False"
    assert printed("settings.SECURE_HSTS_PRELOAD", production | {"HSTS_PRELOAD": "true"}) == "True"


def test_the_pinned_time_zones_win_over_the_systems(production, tmp_path):
    (tmp_path / "Europe").mkdir()
    (tmp_path / "Europe/London").write_bytes((files("tzdata") / "zoneinfo/Asia/Tokyo").read_bytes())
    name = "zoneinfo.ZoneInfo('Europe/London').tzname(datetime.datetime(2027, 1, 1))"
    assert printed(name, production | {"PYTHONTZPATH": str(tmp_path)}) == "GMT"


def test_a_database_named_by_its_url_is_private_too(production, tmp_path):
    database = tmp_path / "elsewhere.sqlite3"
    database.touch(mode=0o644)
    nomicweb("manage", "check", env=production | {"DATABASE_URL": f"sqlite:///{database}"})
    assert database.stat().st_mode & 0o077 == 0
