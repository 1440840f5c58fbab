"""The one process's memory through an hour of mixed use."""

import random
import time
from datetime import timedelta
from itertools import cycle

from django.conf import settings

from benchmarks import visitors
from benchmarks.figures import Figure
from benchmarks.rig import signed_in
from benchmarks.serve import resident_megabytes
from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.models import Game
from network.models import Network
from tests.support import cast
from tests.support.cluster import PROXIED
from tests.support.mail import MailServer
from tests.support.site import Site, using_database

GAMES_IN_PLAY = 12
TURN = timedelta(seconds=30)
SAMPLE_SECONDS = 10
PAGES = ("/", "/games/", "/zine/", "/map/", "/map/paris/", "/map/sydney/", "/practice/", "/api/v1/games")
OF_A_GAME = ("", "turns/{}/", "turns/{}.txt", "state/", "log/", "rules/")
LEVEL_MB = 5


def measure(rig):
    mail = MailServer()
    mail.start()
    rig.callback(mail.stop)
    variables = {"TRUSTED_PROXIES": 1, "EMAIL_URL": f"smtp://127.0.0.1:{mail.port}"}
    site = Site(rig.folder / "memory", SECRET_KEY=settings.SECRET_KEY, **variables)
    with site, using_database(f"sqlite:///{site.database}"):
        kinds = cycle(rules.info for rules in GAMES.automatic.values())
        networks, replies, sizes, games = cycle(Network.objects.order_by("pk")), [], [], []
        on_maps = [slug for slug, rules in GAMES.automatic.items() if rules.info.on_network]
        plans = [(PROXIED, visitors.practise, kind, "middle", [], replies) for kind in on_maps]
        plans += [(PROXIED, visitors.practise, "flag", "strong", [], replies)]
        plans += [(headers, _browse, games) for headers in (PROXIED, signed_in(cast.account("Ann")))]
        with visitors.visiting(site.url, plans, apart=0.3) as failures:
            end = time.monotonic() + rig.scale.soak_seconds
            while time.monotonic() < end:
                for _ in range(GAMES_IN_PLAY - Game.objects.real().in_play().count()):
                    _open(next(kinds), next(networks))
                games[:] = Game.objects.real().filter(turns_played__gt=0).values_list("pk", "turns_played")
                time.sleep(SAMPLE_SECONDS)
                sizes.append(resident_megabytes(site))
    work = f"{sum(turns for _, turns in games):,} turns, {len(replies):,} practice moves"
    yield Figure(
        f"{rig.scale.soak_seconds / 60:.0f} minutes of mixed use", f"{work}, {len(mail.raw)} letters"
    )
    yield Figure("Visitors who met an error", f"{len(failures)} {failures[:1] or ''}", "none", not failures)
    quarters = [max(sizes[: -(-len(sizes) * quarter // 4)]) for quarter in (1, 2, 3, 4)]
    measured = ", ".join(f"{size:.0f}" for size in quarters) + " MB"
    is_level = quarters[3] < 200 and quarters[3] - quarters[2] < LEVEL_MB
    yield Figure("The most memory by each quarter's end", measured, "levels off under 200 MB", is_level)


def _open(info, network):
    """Ann never orders, and the rest are computers."""
    size = info.usual_size
    fields = {"network": network} if info.on_network else {}
    if info.teams == "always":
        fields["team_sizes"] = {"Red": size // 2, "Blue": size // 2}
    game = cast.waiting(info.slug, size, 1, turn_length=TURN, **fields)
    for name in cast.NAMES[1:size]:
        lobby.seat_player(game.pk, cast.gm(), name, computer=True)


def _browse(visitor, games):
    while not visitor.done.wait(0.5):
        visitor.ask(random.choice(PAGES))
        for game, turns in random.sample(games, min(len(games), 1)):
            visitor.ask(f"/games/{game}/" + random.choice(OF_A_GAME).format(random.randint(0, turns)))
