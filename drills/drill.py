"""One drill from start to audit."""

import math
import random
import re
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle, islice

from django.db import connection
from django.db.models import Count, Q
from django.utils import timezone

from drills import hosts
from drills.audit import Evidence, audit
from drills.players import Players
from games.lobby import actions as lobby
from games.models import Game, Order, Turn
from nomicweb.notices.models import Notice
from nomicweb.players.models import Token
from tests.support import cast
from tests.support.mail import MailServer
from tests.support.servers import fetch, wait_until
from tests.support.site import using_database

OUTAGE_SECONDS = 65


@dataclass(frozen=True)
class Plan:
    games: int
    turn_seconds: tuple[int, int]
    faults: int
    seconds_between_faults: float
    most_changes: int = 1
    """The most orders that a player sends in a turn before the rush."""
    kinds: tuple[str, ...] = ()
    """The faults to take in turn, if not all that the set-up has."""
    outage: bool = False
    """Whether to add an outage of over a minute."""
    to_the_end: bool = False
    """Whether to finish every game and empty the outbox."""


def run(set_up, plan, folder, **variables):
    """Return the drill's figures, and the problems that its audit found."""
    with (
        _mail_server() as mail,
        set_up(folder, EMAIL_URL=f"smtp://127.0.0.1:{mail.port}", **variables) as host,
        using_database(host.database_url),
    ):
        wait_until(lambda: all(map(_is_healthy, host.urls)), "/healthz", timeout=300, pause=0.3)
        tables, early = _open_games(plan)
        with Players(host.urls, tables, early, plan.most_changes) as players:
            wait_until(Order.objects.filter(source=Order.Source.PLAYER).exists, "the first order")
            connection.close()  # It would not outlive PostgreSQL's crash.
            first_fault = time.time() if plan.faults else math.inf
            outages = _do_harm(host, plan)
            if plan.to_the_end:
                _wait_for_none(Game.objects.in_play(), 600)
        due_by = timezone.now()
        _wait_for_none(Turn.objects.overdue(due_by), 60)
        # A notice that a killed worker had claimed waits two minutes. Only a full drill waits with it.
        outbox = Notice.objects.filter(created_at__lte=due_by, due_at__isnull=False)
        waiting = outbox if plan.to_the_end else outbox.filter(due_at__lte=due_by)
        _wait_for_none(waiting, 300 if plan.to_the_end else 60)
        host.halt()
        letters = Counter(int(re.search(rb"Message-ID: <(\d+)\.", raw)[1]) for raw in mail.raw)
        evidence = Evidence(players.attempts, due_by, set(letters), outages, first_fault)
        problems = audit(evidence)
        if stuck := waiting.count():
            problems.append(f"{stuck} notices are stuck in the outbox.")
        figures = _figures(evidence, plan.faults, letters)
        if not (figures["Orders with a receipt"] and figures["Turns published"]):
            problems.append("Nothing was played, so the audit proves nothing.")
        return figures, problems


@contextmanager
def _mail_server():
    server = MailServer()
    server.start()
    try:
        yield server
    finally:
        server.stop()


def _is_healthy(url):
    with suppress(OSError):
        return fetch(f"{url}/healthz").status == 200
    return False


def _open_games(plan):
    """A quarter of the games resolve early, a fifth have a computer player, and each Ann gets mail."""
    tables, early = {}, set()
    for number in range(plan.games):
        length = timedelta(seconds=random.randint(*plan.turn_seconds))
        game = cast.waiting(turn_length=length, early_resolution=number % 4 == 0, start_when_full=False)
        tables[game.pk] = {}
        if game.early_resolution:
            early.add(game.pk)
        for name in cast.NAMES[: game.size]:
            if name == "Flo" and number % 5 == 0:
                lobby.seat_player(game.pk, cast.gm(), name, computer=True)
            else:
                # Turns this short make a live game, in which only a postal player is mailed everything.
                mail = {"postal_address": f"ann{number}@example.com"} if name == "Ann" else {"email": ""}
                user = cast.account(f"{name}{number}", **mail)
                lobby.join(game.pk, user, name)
                tables[game.pk][name] = Token.issue(user, "drill")
    for game_id in tables:
        lobby.start_game(game_id, cast.gm())
    return tables, early


def _do_harm(host, plan):
    kinds = list(plan.kinds or host.faults)
    names = list(islice(cycle(random.sample(kinds, len(kinds))), plan.faults))
    outages = []
    for count, name in enumerate(names, 1):
        time.sleep(plan.seconds_between_faults * random.uniform(0.5, 1.5))
        print(f"  {count}/{len(names)} {name}", flush=True)
        down = host.faults[name]()
        if name.startswith(("kill web", "kill serve")):
            outages.append(down)
        if plan.outage and count == len(names) // 2:
            print(f"  no web process for {OUTAGE_SECONDS} s", flush=True)
            outages.append(hosts.outage(host.web, OUTAGE_SECONDS))
    return outages


def _wait_for_none(rows, seconds):
    """Whatever is left after that is for the audit to report."""
    with suppress(TimeoutError):
        wait_until(lambda: not rows.exists(), timeout=seconds, pause=0.5)


def _figures(evidence, faults, letters):
    attempts = [attempt for seat in evidence.attempts.values() for attempt in seat]
    turns = Turn.objects.filter(number__gt=0).aggregate(
        published=Count("pk", Q(published_at__isnull=False)), moved=Count("pk", Q(downtime_moves__gt=0))
    )
    return {
        "Games": Game.objects.count(),
        "Games finished": Game.objects.filter(status=Game.Status.FINISHED).count(),
        "Brief faults": faults,
        "Outages of over a minute": sum(ended - began > 60 for began, ended in evidence.outages),
        "Orders with a receipt": sum(bool(attempt.receipt) for attempt in attempts),
        "Orders refused as late or stale": sum(attempt.status == 409 for attempt in attempts),
        "Orders that met a dead or failing server": sum(attempt.in_doubt for attempt in attempts),
        "Turns published": turns["published"],
        "Deadlines moved for downtime": turns["moved"],
        "Notices mailed": len(letters),
        "Notices mailed twice": sum(count > 1 for count in letters.values()),
    }
