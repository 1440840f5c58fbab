"""Live pages on the one-process server: how soon a move is seen, and what open pages cost the deadlines.

The open pages ask as live.js does. Two of them are real, in Chromium, and those are the ones timed.
"""

import json
import random
import statistics
import time
from datetime import timedelta

from django.conf import settings

from benchmarks import visitors
from benchmarks.browser import chromium
from benchmarks.deadlines import report_delays
from benchmarks.figures import Figure
from benchmarks.rig import signed_in
from games.lobby import actions as lobby
from nomicweb.players.models import Token
from tests.support import cast
from tests.support.servers import fetch
from tests.support.site import Site, using_database

MOVES = 30
DEADLINES = 20
NOISE_SECONDS = 0.1


def measure(rig):
    pages = rig.scale.open_pages
    site = Site(rig.folder / "live", SECRET_KEY=settings.SECRET_KEY)
    with site, using_database(f"sqlite:///{site.database}"):
        games = [_table(number) for number in range(pages // 2)]
        quiet = _deadline_delays([cast.running() for _ in range(DEADLINES)])
        due = [cast.running() for _ in range(DEADLINES)]
        with _open_pages(site, games) as failures:
            delays = _move_delays(site, cast.running("czech", 2))
            busy = _deadline_delays(due)
    median, worst = statistics.median(delays), max(delays)
    yield Figure(f"Move to rival's screen, {pages} pages open: median", f"{median:.2f} s", "1 s", median <= 1)
    yield Figure(f"The worst of {len(delays)}", f"{worst:.2f} s", "3 s", worst <= 3)
    measured = f"{quiet:.2f} s with none, {busy:.2f} s with them"
    yield Figure("Deadline to report: median", measured, "no later", busy <= quiet + NOISE_SECONDS)
    yield Figure("Polls that failed", str(len(failures)), "none", not failures)


def _table(number):
    """Each has players of its own, since a notice makes all of its reader's pages fetch themselves."""
    game = cast.waiting("mornington", 2, turn_length=timedelta(hours=1))
    for name in (f"North{number}", f"South{number}"):
        lobby.join(game.pk, cast.account(name), name)
    return game


def _open_pages(site, games):
    plans = [
        (signed_in(seat.user), visitors.follow, f"/games/{game.pk}/orders/")
        for game in games
        for seat in game.seats.all()
    ]
    return visitors.visiting(site.url, plans, apart=0.1)


def _move_delays(site, game):
    """From sending each move until the other player's tab says "Your turn"."""
    tokens, delays = {name: Token.issue(cast.account(name), "Bench") for name in game.players}, []
    with chromium() as browser:
        tabs = {name: browser.new_page() for name in game.players}
        for name, tab in tabs.items():
            site.sign_in(tab, cast.account(name))
            tab.goto(f"{site.url}/games/{game.pk}/orders/")
        while len(delays) < MOVES and (turn := cast.fresh(game).turn):
            (mover,) = turn.to_play
            rival = next(tab for name, tab in tabs.items() if name != mover)
            order = json.dumps({"turn": turn.number, "text": cast.legal(game, mover)[0], "ready": True})
            rival.keyboard.press("Shift")  # Someone is there.
            rival.wait_for_timeout(random.uniform(2000, 3000))
            began = time.perf_counter()
            fetch(
                f"{site.url}/api/v1/games/{game.pk}/orders",
                order,
                {"Authorization": f"Bearer {tokens[mover]}"},
            )
            if cast.fresh(game).turn:
                rival.wait_for_function("() => document.title.includes('Your turn')", polling=20)
                delays.append(time.perf_counter() - began)
    return delays


def _deadline_delays(games):
    """The median, with one deadline to a second."""
    return statistics.median(report_delays([game.pk for game in games], a_second=1, pause=0.01))
