"""The same pages, and the sweep, with ten times as many games, clubs, letters and subscribers."""

import statistics
import time

from django.db import connection
from django.test import override_settings
from django.urls import reverse

from benchmarks import stock
from benchmarks.figures import Figure
from benchmarks.pages import order_page, report_path
from benchmarks.rig import signed_in
from games import tasks
from games.letter_column.actions import write_letter
from games.models import (
    Ballot,
    Club,
    Comment,
    Game,
    Member,
    Message,
    PointOfOrder,
    Proposal,
    Rating,
    ReaderLetter,
    RuleChange,
    Subscriber,
    Vote,
)
from nomicweb.notices.models import Notice
from tests.support import cast, zine
from tests.support.clubs import eventful_club
from tests.support.cluster import PROXIED
from tests.support.servers import fetch
from tests.support.site import using_database
from tests.support.visiting import owner

MOST = 1.1
CLUB_TABLES = (Club, Member, Proposal, Ballot, Vote, Comment, RuleChange, PointOfOrder)
NOTICES = 100
WARM_UP = 8


def measure(rig):
    databases = rig.database("small"), rig.database("large")
    visits = []
    for database, times in zip(databases, (1, 10), strict=True):
        with using_database(database):
            if times > 1:
                stock.fill(rig.played, rig.scale.games * times)
            club = _add_the_rest(rig.scale.games * times)
            yield Figure("Stored", _size())
            visits.append(_visits(rig.played, club))
    with (
        rig.site(databases[0], ["web"], WEB_CONCURRENCY=1) as small,
        rig.site(databases[1], ["web"], WEB_CONCURRENCY=1) as large,
    ):
        for name in visits[0]:
            # The two take turns, so that a slow spell of the machine falls on both.
            pairs = [
                (_page(small, *visits[0][name]), _page(large, *visits[1][name]))
                for _ in range(WARM_UP + rig.scale.samples)
            ]
            yield _compare(name, pairs[WARM_UP:])
    pairs = [tuple(map(_sweep, databases)) for _ in range(rig.scale.samples)]
    yield _compare("the sweep", pairs)


def _add_the_rest(games):
    """Clubs, notices, letters to the editor, subscribers and ratings, in proportion to the games."""
    club = eventful_club()
    stock.multiply(CLUB_TABLES, games // 20)
    write_letter(cast.account("Bob"), "Bob", stock.LETTER.text)
    stock.multiply([ReaderLetter], games // 20)
    with override_settings(MAIL_ENABLED=True):
        zine.subscriber("reader@example.com")
    stock.multiply([Subscriber], games // 20, address="n || '@example.org'", key="n::text")
    Rating.objects.exclude(pk=Rating.objects.earliest("pk").pk).delete()
    stock.multiply([Rating], games // 20, value="mod(n * 37, 2000)")
    Notice.objects.exclude(pk__in=Notice.objects.order_by("-pk")[:NOTICES]).delete()
    Notice.objects.update(due_at=None)
    stock.multiply([Notice], games * 10 // NOTICES, key="''")
    stock.settle()
    return club


def _size():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        megabytes = cursor.fetchone()[0] / 1e6
    models = (Game, Club, Notice, Message, ReaderLetter, Subscriber)
    counts = (f"{model.objects.count():,} {model._meta.verbose_name_plural}" for model in models)
    return f"{', '.join(counts)}, {megabytes:,.0f} MB"


def _visits(played, club):
    cottaging, mornington = list(played.tables.values())[:2]
    player, editor, runs_site = map(signed_in, (cast.account("Ann"), cast.editor(), owner()))
    return {
        "front page": (reverse("front"), PROXIED),
        "list of games": (reverse("games:list"), PROXIED),
        "finished games": (reverse("games:finished"), PROXIED),
        "a game's page": (cottaging.get_absolute_url(), PROXIED),
        "report, from the cache": (report_path(cottaging), PROXIED),
        "report, signed in": (report_path(cottaging), player),
        "Cottaging orders": order_page(cottaging),
        "Mornington orders": order_page(mornington),
        "a player's home": (reverse("games:home"), player),
        "this week's zine": (reverse("games:zine"), PROXIED),
        "the site's feed": (reverse("games:feed"), PROXIED),
        "a player's inbox": (reverse("notices:inbox"), player),
        "list of clubs": (reverse("games:clubs"), player),
        "a club": (club.get_absolute_url(), player),
        "a proposal": (reverse("games:proposal", args=[club.pk, 1]), player),
        "a club's rules": (reverse("games:ruleset", args=[club.pk]), player),
        "ratings": (reverse("games:rating_table", args=["cottaging"]), PROXIED),
        "the API's games": ("/api/v1/games", PROXIED),
        "the editor's letters": ("/admin/zine/letters/", editor),
        "the editor's subscribers": ("/admin/zine/subscribers/", editor),
        "the owner's outbox": ("/admin/notices/notice/", runs_site),
    }


def _page(site, path, headers):
    began = time.perf_counter()
    if (status := fetch(site + path, headers=headers).status) != 200:
        raise RuntimeError(f"{path} answered {status}")
    return time.perf_counter() - began


def _sweep(database):
    """The median of some sweeps that find nothing due, as nearly all do."""
    times = []
    with using_database(database):
        for _ in range(WARM_UP + 10):
            began = time.perf_counter()
            tasks.sweep()
            times.append(time.perf_counter() - began)
    return statistics.median(times[WARM_UP:])


def _compare(name, pairs):
    small, large = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    measured = f"{small:.1f} ms to {large:.1f} ms, {large / small:.2f} times"
    return Figure(f"Ten times as much: {name}", measured, f"{MOST} times", large <= small * MOST)
