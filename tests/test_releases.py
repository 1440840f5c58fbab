"""What each release stored must open whole in this one. tests/fixtures/__main__.py adds a release's files."""

import gzip
import json
import lzma
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from games.computer_players.actions import think
from games.core.locking import lock
from games.deadlines import actions as deadlines
from games.engine import record
from games.engine.protocol import Verdict
from games.engine.verify import verify
from games.house_rules.steps import amend
from games.models import Club, Game, Order, Press, Proposal, Rating, Tournament
from games.orders.actions import submit_order
from games.results.actions import update_results
from games.turns import actions as turns
from games.turns.steps import close_turn
from games.zine.queries import issues
from network.models import Network
from nomicweb.notices.delivery import deliver_due
from nomicweb.notices.models import Notice
from nomicweb.ops.backups import restore
from nomicweb.players.models import User
from tests.support import cast
from tests.support.mail import smtp  # noqa: F401
from tests.support.site import create_tables, using_database

FIXTURES = Path(__file__).parent / "fixtures"
RELEASES = sorted(path.name.removesuffix(".sqlite3.xz") for path in FIXTURES.glob("databases/*"))
ROUNDS_MORE = 2


def upgrade(release, path):
    """Gives the number of rows that each table had."""
    path.write_bytes(lzma.decompress((FIXTURES / "databases" / f"{release}.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        counts = {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables}
    call_command("migrate", verbosity=0)
    # In 1.0.0's, nobody has an address.
    User.objects.filter(username="demo-fennel").update(email="fennel@example.com")
    return counts


def load(release):
    path = FIXTURES / "backups" / f"{release}.jsonl.gz"
    _, *rows = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    if release == RELEASES[-1]:
        create_tables()  # As in a site that is running. The older ones go into an empty database.
    assert restore(path) == len(rows)
    assert PBKDF2PasswordHasher().verify("tufnell-park", cast.account("Ann").password)
    return Counter(apps.get_model(row["model"])._meta.db_table for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["database", "backup to sqlite", "backup to postgresql"])
@pytest.mark.parametrize("release", RELEASES)
def test_a_site_opens_whole_and_its_games_play_on_to_the_end(
    release,
    source,
    db,
    smtp,  # noqa: F811
    client,
    time_machine,
    tmp_path,
    request,
):
    file = tmp_path / "nomicweb.sqlite3"
    url = f"sqlite:///{file}"
    if source.endswith("postgresql"):
        url = request.getfixturevalue("postgres_server").create(uuid4().hex)
    with using_database(url):
        counts = upgrade(release, file) if source == "database" else load(release)
        time_machine.move_to(Game.objects.latest("updated_at").updated_at + timedelta(minutes=10))
        check_nothing_is_lost(counts)
        check_unsent_mail_goes_once(smtp)
        if source != "backup to sqlite":  # The other two do this on each database.
            check_pages(client)
            check_games_play_on()


def check_nothing_is_lost(counts):
    with connection.cursor() as cursor:
        for table, count in counts.items():
            cursor.execute(f"SELECT count(*) FROM {table}")
            assert cursor.fetchone()[0] >= count, table
    assert {"London 1999", "Paris", "Sydney"} <= {network.name for network in Network.objects.all()}
    assert all(press.html for press in Press.objects.all())


def check_pages(client):
    games = Game.objects.listed()
    client.force_login(cast.account("Ann"))
    paths = [
        row.get_absolute_url()
        for rows in (games, Club.objects.all(), Proposal.objects.all(), Tournament.objects.all())
        for row in rows
    ]
    paths += [
        reverse("games:report", args=[game.pk, game.turns_played]) for game in games if game.turns_played
    ]
    paths += [f"/zine/{issue.day}/" for issue in issues()[:-1]]
    for path in paths:
        assert client.get(path).status_code == 200, path


def check_unsent_mail_goes_once(server):
    unsent = [notice for notice in Notice.objects.exclude(due_at=None) if notice.recipient]
    for _ in range(2):
        deliver_due()
    assert unsent and sorted(server.recipients) == sorted(notice.recipient for notice in unsent)
    assert not Notice.objects.exclude(due_at=None).exists()


def check_games_play_on():
    pending = {
        (order.game, order.turn_number, order.actor): order.text
        for order in Order.objects.select_related("game").order_by("pk")
        if order.turn_number > order.game.turns_played
    }
    held = list(Press.objects.held().select_related("game"))
    for game in Game.objects.in_play():
        play_to_the_end(game)

    assert pending and held
    for press in held:
        assert Press.objects.get(pk=press.pk).turn_number == press.game.turns_played + 1
    for (game, number, actor), text in pending.items():
        assert cast.report(game, number)[actor]["ordered"] == text
    for _ in range(2):  # A batch at a time.
        update_results()
    for game in Game.objects.filter(status="finished"):
        assert cast.difference_on_replay(game) is None
        assert game.is_practice or game.results.count() >= game.size
    assert Rating.objects.exists()
    assert cast.play_turn(cast.running()).turns_played == 1


def play_to_the_end(game):
    """A game on the map is first given a nearer round limit, or it could take hundreds of turns."""
    if game.status == "paused":
        deadlines.resume(game.pk, game.gms.first(), game.turn.ref)
    if game.network:
        with lock(game.pk) as locked:
            amend(locked, {**game.coming_house, "rounds": game.turn.round + ROUNDS_MORE})
    for _ in range(30):
        if not (game := cast.fresh(game)).turn:
            return
        play_turn(game, game.turn)
    raise AssertionError(f"{game} has not ended.")


def play_turn(game, turn):
    """Whoever has an account and no order on file sends one. The rest are computers, or NMR."""
    for actor, name in turn.to_play.items():
        user = game.seats.get(name=name).user
        if user and not turn.closed_at and not game.orders.filter(turn_number=turn.number, actor=actor):
            submit_order(game.pk, user, turn.ref, cast.legal(game, actor)[0])
    think(game.pk, turn.pk)
    with lock(game.pk) as locked:
        if locked.game.turn_id == turn.pk:
            if game.info.hand_run and not turn.closed_at:
                close_turn(locked)
            turns.play_turn(locked, Verdict(report="The report") if game.info.hand_run else None)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("records/*/*.json")), ids=lambda path: path.stem)
def test_a_record_that_a_release_published_verifies(path):
    assert verify(record.load(path, strict=True)) is None
