"""Requests a second for reports and order pages, beside the bare view under the same gunicorn."""

import statistics
from typing import NamedTuple

from django.urls import reverse

from benchmarks import wrk
from benchmarks.figures import Figure
from benchmarks.rig import count_queries, signed_in
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import MOST_LETTERS, PressDraft
from games.models.press import PRESS_LIMIT
from games.zine.queries import issues, parts_of
from tests.support import cast
from tests.support.cluster import PROXIED
from tests.support.servers import fetch
from tests.support.site import using_database

MOST_QUERIES = 10
BARE = "The bare view"


class Page(NamedTuple):
    url: str
    headers: dict[str, str]
    share: int | None = None
    """The target is one part in so many of the bare view's rate."""
    status: int = 200


def measure(rig):
    database = rig.database("pages")
    tables = rig.played.tables
    cottaging, mornington = list(tables.values())[:2]
    with using_database(database), rig.site(database, ["web"]) as site:
        report = site + report_path(cottaging)
        unchanged = PROXIED | {"If-None-Match": fetch(report, headers=PROXIED).headers["ETag"]}
        zine, zine_bytes = _heaviest_zine_part(site)
        pages = {
            "Report: Cottaging": Page(report, PROXIED, 5),
            "Report: Mornington Crescent": Page(site + report_path(mornington), PROXIED, 5),
            "Report: conditional GET": Page(report, unchanged, 5, status=304),
            "Report: signed in": Page(report, signed_in(cast.account("Ann")), 15),
            "The heaviest zine part": Page(zine, PROXIED, 50),
        }
        queries = {}
        for name, game in tables.items():
            path, headers = order_page(game)
            pages[f"Orders: {name}"] = Page(site + path, headers, 40)
            queries[name] = count_queries(path, headers)
        yield from _rates(rig, pages)
        fewest, most = min(queries.values()), max(queries.values())
        yield Figure(
            "Orders: queries", f"{fewest} to {most}", f"at most {MOST_QUERIES}", most <= MOST_QUERIES
        )
        kilobytes = f"{zine_bytes / 1000:.0f} kB"
        yield Figure("The heaviest zine part: size", kilobytes, "under 500 kB", zine_bytes < 500_000)
        yield _after_a_correction(cottaging, report, unchanged)


def _heaviest_zine_part(site):
    """Its address and size, once twelve players have each sent all the press that they may."""
    game = cast.running(size=12)
    for name in cast.NAMES:
        for number in range(MOST_LETTERS):
            letter = PressDraft(f"{number} " + ("[<a *b*" * PRESS_LIMIT)[: PRESS_LIMIT - 2])
            correspondence.write_press(game.pk, cast.account(name), letter)
    cast.play_turn(game)
    parts = [f"{site}/zine/?page={n + 1}" for n in range(len(parts_of(issues()[-1])))]
    sizes = {url: len(fetch(url, headers=PROXIED).text.encode()) for url in parts}
    return max(sizes.items(), key=lambda pair: pair[1])


def report_path(game):
    return reverse("games:report", args=[game.pk, game.turns_played])


def order_page(game):
    """Its path, and the headers of someone who is to play."""
    player = min(game.turn.to_play.values())
    return reverse("games:orders", args=[game.pk]), signed_in(cast.account(player))


def _rates(rig, pages):
    """Each run is judged by the bare runs on either side of it, since the machine's speed drifts."""
    for name, page in pages.items():
        for _ in range(8):
            if (status := fetch(page.url, headers=page.headers).status) != page.status:
                raise RuntimeError(f"{name} answered {status}, not {page.status}")
    bares, runs = [rig.bare_rate()], {name: [] for name in pages}
    for _ in range(rig.scale.rounds):
        for name, page in pages.items():
            rate = wrk.rate(page.url, page.headers, rig.scale.wrk_seconds)
            bares.append(rig.bare_rate())
            runs[name].append((rate, statistics.mean(bares[-2:]) / rate))
    yield Figure(BARE, f"{statistics.median(bares):,.0f} a second ({min(bares):,.0f} to {max(bares):,.0f})")
    for name, page in pages.items():
        rate, share = map(statistics.median, zip(*runs[name], strict=True))
        target = f"1/{page.share} of bare" if page.share else ""
        measured = f"{rate:,.0f} a second, 1/{share:.1f} of bare"
        yield Figure(name, measured, target, not page.share or share <= page.share)


def _after_a_correction(game, url, unchanged):
    """Correct the report that every web process has just served, and at once ask for it again."""
    reason = "The order was misread."
    turn = game.turns.published().get(number=game.turns_played)
    corrections.rerun_turn(game.pk, cast.gm(), turn.ref, "Ann", "", reason)
    answers = [fetch(url, headers=headers) for headers in (PROXIED, unchanged) * 20]
    stale = sum(answer.status != 200 or reason not in answer.text for answer in answers)
    return Figure("Report: stale after a correction", f"{stale} of {len(answers)} answers", "none", not stale)
