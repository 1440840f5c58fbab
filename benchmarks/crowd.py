"""Real games while strangers practise Czech and Flag, pressing Hint on every turn."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, product

from benchmarks import visitors
from benchmarks.deadlines import report_delays, set_deadline
from benchmarks.figures import Figure, percentile
from nomicweb.players.models import Token
from tests.support import cast
from tests.support.cluster import PROXIED
from tests.support.servers import fetch

ORDERS_A_SECOND = 4
LAST_ORDERS = 250
LAST_SECONDS = 3
STRENGTHS = ("middle", "middle", "middle", "easy", "strong")


def measure(rig):
    for name, start in rig.set_ups.items():
        bare = rig.bare_rate()
        with start("crowd") as url:
            figures = list(_measure(url, rig.scale))
        yield Figure(f"{name}: the bare view", f"{bare:,.0f} a second before, {rig.bare_rate():,.0f} after")
        yield from figures


def strangers(count, hints, replies):
    choices = islice(zip(cycle(["czech", "flag"]), cycle(STRENGTHS)), count)
    return [(PROXIED, visitors.practise, kind, strength, hints, replies) for kind, strength in choices]


def _measure(url, scale):
    due = [cast.running().pk for _ in range(2 * scale.crowd_seconds)]
    ordering, closing = ([cast.running(size=12) for _ in range(21)] for _ in range(2))
    tokens = [Token.issue(cast.account(name), "Bench") for name in cast.NAMES]
    hints, replies = [], []
    with (
        visitors.visiting(url, strangers(scale.strangers, hints, replies), apart=0.3) as failures,
        ThreadPoolExecutor(LAST_ORDERS) as pool,
    ):

        def send(games, count, start, seconds):
            orders = enumerate(islice(product(games, tokens), count))
            return [pool.submit(_order, url, *order, start + n * seconds / count) for n, order in orders]

        steady = send(ordering, ORDERS_A_SECOND * scale.crowd_seconds, time.time() + 2, scale.crowd_seconds)
        reports = report_delays(due, a_second=2, pause=0.02)
        waits = [answer.result()[1] for answer in steady]
        figures = [_spread("A practice reply", replies, 3), _spread("A hint", hints)]
        deadline = int(time.time()) + LAST_SECONDS + 2
        set_deadline([game.pk for game in closing], deadline)
        last = send(closing, LAST_ORDERS, deadline - LAST_SECONDS, LAST_SECONDS - 0.05)
        refused = sum(answer.result()[0] != 201 for answer in (*steady, *last))
    yield _tail("A real order's answer", waits, 0.3)
    yield _tail("Deadline to report", reports, 0.5)
    yield Figure(
        f"  Refused, with {LAST_ORDERS} in the last {LAST_SECONDS} s", str(refused), "none", not refused
    )
    yield from figures
    yield Figure(
        "  Strangers who met an error", f"{len(failures)} {failures[:1] or ''}", "none", not failures
    )


def _order(url, game, token, at):
    time.sleep(max(at - time.time(), 0))
    headers = PROXIED | {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    answer = fetch(f"{url}/api/v1/games/{game.pk}/orders", json.dumps({"turn": 1, "text": "Buns"}), headers)
    return answer.status, time.time() - at


def _times(times):
    return f"median {statistics.median(times):.2f} s, 99th percentile {percentile(times, 0.99):.2f} s"


def _tail(name, times, most):
    met = percentile(times, 0.99) <= most
    return Figure(f"  {name}, of {len(times)}", _times(times), f"99th percentile {most} s", met)


def _spread(name, times, most=None):
    met = not most or statistics.median(times) <= most
    return Figure(f"  {name}, of {len(times)}", _times(times), f"median {most} s" if most else "", met)
