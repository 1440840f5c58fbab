import re
import socket

import pytest
from filelock import FileLock

from nomicweb.players.models import User
from tests.support import cast
from tests.support.mail import endless_greeting
from tests.support.servers import environment, fetch, nomicweb
from tests.support.site import new_site, using_database


def refusal(*flags):
    done = nomicweb("serve", *flags, env=environment(), check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize("site_environment", [{}])
def test_the_owner_signs_in_as_told_and_a_restart_loses_nothing(site, page):
    password = re.search(r"password: (\S+)", site.output())[1]
    page.goto(re.search(r"Sign in at (\S+)", site.output())[1])
    page.locator("input[name=login], input[name=username]").fill("owner")
    page.locator("input[name=password]").fill(password)
    page.keyboard.press("Enter")
    page.wait_for_url("**/admin/")
    assert User.objects.get().is_gm

    assert site.stop() == 0
    assert site.output().endswith("Stopped.\n")
    site.start()
    assert password not in site.output()
    assert not (site.folder / "first-password").exists()
    page.goto("/admin/")
    assert page.url == f"{site.url}/admin/"
    assert fetch(f"{site.url}/static/admin/css/base.css").status == 200
    assert not list(site.folder.glob("celerybeat*"))


def test_it_stops_while_a_mail_server_hangs_and_keeps_the_letters(db, tmp_path, migrated_folder):
    with (
        endless_greeting() as (url, called),
        new_site(tmp_path, migrated_folder, EMAIL_URL=url) as site,
        using_database(f"sqlite:///{site.database}"),
    ):
        cast.running()
        assert called.wait(60)
        assert site.stop() == 0
        assert cast.notices("Ann", "gamestart")[0].due_at


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port, "--data", tmp_path)


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_port_that_cannot_exist_is_refused(tmp_path, port):
    assert f"no port {port}" in refusal("--port", port, "--data", tmp_path)


def test_a_data_folder_serves_one_site_at_a_time(tmp_path):
    with FileLock(tmp_path / "serve.lock"):
        assert f"is using {tmp_path}" in refusal("--port", 0, "--data", tmp_path)


def test_a_file_is_not_a_data_folder(tmp_path):
    (tmp_path / "notes").touch()
    assert "it is a file" in refusal("--port", 0, "--data", tmp_path / "notes")


def test_the_demo_never_overwrites_a_real_site(tmp_path):
    database = tmp_path / "demo" / "nomicweb.sqlite3"
    database.parent.mkdir()
    database.write_text("precious")
    assert "not a demo" in refusal("--port", 0, "--data", tmp_path, "--demo")
    assert database.read_text() == "precious"
