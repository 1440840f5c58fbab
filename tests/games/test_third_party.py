"""`pip install` of someone else's game is all that a site's owner does."""

import os
import re
import shutil
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.support.servers import ROOT, Serve, fetch

PACKAGE = {
    "pyproject.toml": """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "matchbox"
version = "1"

[project.entry-points."nomicweb.games"]
bare = "matchbox.rules:Matches"
declared = "matchbox.declaration:GAME"
""",
    "matchbox/__init__.py": "",
    "matchbox/declaration.py": """
from msgspec.structs import replace

from games.engine.declaration import Declaration
from matchbox.rules import Matches


class Candles(Matches):
    info = replace(Matches.info, slug="candles", family="candles", title="Last Candle")


GAME = Declaration(Candles, lambda rules, state, actor, chance: "Take 1", "matchbox.board.CandleBoard")
""",
    "matchbox/board.py": """
from games.boards import Board


class CandleBoard(Board):
    def order_context(self, form_context):
        return super().order_context(form_context) | {"lit": 9 - sum(form_context.state)}
""",
    "matchbox/templates/games/candles/order.html": "<p>{{ lit }} candles are lit.</p>",
    "matchbox/templates/games/candles/order_head.html": "{% load static %}{% static 'candles.css' %}",
    "matchbox/static/candles.css": "p { color: gold; background: url(not-shipped.png) }",
}


def practise(site, kind):
    cookies = CookieJar()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
    browser.open(f"{site.url}/practice/").close()
    form = {"game": kind, "csrfmiddlewaretoken": next(iter(cookies)).value}
    with browser.open(f"{site.url}/practice/", urlencode(form).encode()) as page:
        return page.read().decode()


@pytest.mark.slow
def test_an_installed_package_brings_its_games_with_their_boards(tmp_path, migrated_folder):
    source, target = tmp_path / "source", tmp_path / "installed"
    for name, text in PACKAGE.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    shutil.copy(ROOT / "tests/support/seventh_game.py", source / "matchbox/rules.py")
    install = ["pip", "install", "--no-index", "--no-build-isolation", "--target", target, source]
    subprocess.run([sys.executable, "-m", *install], check=True)

    data = shutil.copytree(migrated_folder, tmp_path / "data")
    with Serve(data, PYTHONPATH=os.pathsep.join(map(str, [ROOT, target]))) as site:
        assert "Last Match" in fetch(site.url + "/").text
        assert "Take 2" in practise(site, "matches")
        assert "9 candles are lit." in (page := practise(site, "candles"))
        assert "gold" in fetch(site.url + re.search(r"/static/candles\.\w{12}\.css", page)[0]).text
        assert "gold" in fetch(f"{site.url}/static/candles.css").text
