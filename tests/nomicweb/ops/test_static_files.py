import re

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.storage import storages
from django.templatetags.static import static
from django.test import Client
from django.utils.functional import empty

from nomicweb.ops import static_files
from tests.support import cast
from tests.support.map_player import PHONE
from tests.support.visit import MOST_BYTES, Phone

MOST_REQUESTS = 36


@pytest.fixture
def start(settings, tmp_path):
    """Starts a web process, as far as static files go, on a version that has the given ones."""
    sources = tmp_path / "sources"
    sources.mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [sources], tmp_path / "data" / "static"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.WHITENOISE_AUTOREFRESH = False

    def forget():
        static_files._sources_digest.cache_clear()
        static_files.finders.get_finder.cache_clear()
        storages._storages.clear()
        staticfiles_storage._wrapped = empty

    def start(files):
        for name, text in files.items():
            (sources / name).write_text(text)
        forget()
        static_files.collect()
        return Client()

    yield start
    forget()


def text_at(client, address):
    return client.get(address).getvalue().decode()


def test_an_upgrade_renames_what_imports_a_changed_file_and_old_addresses_still_answer(start):
    start(
        {"a.js": 'import { b } from "./b.js";', "b.js": 'new URL("c.svg", import.meta.url)', "c.svg": "old"}
    )
    old = {name: static(name) for name in ("a.js", "b.js", "c.svg")}
    client = start({"c.svg": "new"})

    assert all(static(name) != address for name, address in old.items())
    assert static("b.js").removeprefix("/static") in text_at(client, static("a.js"))
    assert static("c.svg").removeprefix("/static/") in text_at(client, static("b.js"))
    assert "immutable" in client.get(static("a.js"))["Cache-Control"]
    assert [text_at(client, address) for address in (old["c.svg"], "/static/c.svg")] == ["old", "new"]


def test_a_second_start_collects_nothing(start, monkeypatch, caplog):
    start({"a.css": "p {}"})
    monkeypatch.delattr(static_files, "_collect_into")
    start({})
    assert re.fullmatch(r"/static/a\.\w{12}\.css", static("a.css"))
    assert not caplog.text


@pytest.mark.filterwarnings("ignore:No directory at")
@pytest.mark.parametrize("fault", ["no folder can be made", "modules import each other"])
def test_a_site_that_cannot_collect_serves_the_plain_files(start, tmp_path, caplog, fault):
    files = {"a.js": 'import "./b.js";', "b.js": ""}
    if fault == "no folder can be made":
        (tmp_path / "data").touch()
    else:
        files["b.js"] = 'import "./a.js";'
    client = start(files)
    assert static("a.js") == "/static/a.js"
    assert text_at(client, "/static/a.js") == files["a.js"]
    assert "static files could not be collected" in caplog.text


def test_a_phone_fetches_little_for_a_map_and_then_only_the_page(site, browser):
    game = cast.running("mornington", 2)
    with browser.new_context(**PHONE) as context:
        phone = Phone(context.new_page())
        site.sign_in(phone.page, cast.account(min(game.turn.to_play.values())))
        path = f"/games/{game.pk}/orders/"
        first = phone.visit(site.url + path)
        context.add_cookies([{"name": "csrftoken", "value": "b" * 32, "url": site.url}])
        second = phone.visit(site.url + path)
    assert first.bytes < MOST_BYTES, first
    assert len(dict(first.fetched)) == len(first.fetched) <= MOST_REQUESTS, first
    assert [fetched for fetched, _ in second.fetched] == [path]
