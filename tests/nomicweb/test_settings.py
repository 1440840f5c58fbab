import secrets
from concurrent.futures import ThreadPoolExecutor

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
    assert "no issues (0 silenced)" in done.stdout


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
