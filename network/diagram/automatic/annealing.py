"""Improves a sketch by moving its nodes, at first even for the worse, so as not to stick at the first try."""

import math
import random
from collections.abc import Iterator
from itertools import count, product

from network.diagram.automatic.shapes import STEPS
from network.diagram.automatic.sketch import Sketch

# The work is counted and never timed, so that every machine draws the same map.
SWEEPS = 130
MOST_VISITS = 16_000
HOT, WARM, COLD = 14.0, 5.0, 1.0
# In cells.
NEAR = 6
# Names slow the search, so they wait until this much of it is done.
NAMES_FROM = 0.4
TRIES = 4
LARGEST_GROUP = 4
LEAPS = [complex(x, y) for x, y in product(range(-2, 3), repeat=2) if 2 <= abs(complex(x, y)) < 2.5]


def anneal(sketch: Sketch, chance: random.Random) -> Iterator[float]:
    """Draws the sketch, and yields the share of the work that is done."""
    _first_draft(sketch)
    nodes = list(sketch.ends)
    sweeps = max(min(SWEEPS, MOST_VISITS // len(nodes)), 10)
    for sweep in range(sweeps):
        yield sweep / sweeps
        if not sketch.with_names and sweep >= NAMES_FROM * sweeps:
            sketch.with_names = True
            sketch.draw(sketch.lift(nodes, list(sketch.courses))[0])
        heat = HOT * (COLD / HOT) ** (sweep / sweeps)
        chance.shuffle(nodes)
        for node in nodes:
            _move(sketch, _group(sketch, node, chance), chance, heat)


def make_room(sketch: Sketch, crowded: list[str], chance: random.Random) -> None:
    """Give these names more weight and a wider margin, and move the nodes around them again."""
    for name in crowded:
        sketch.insist_on(name)
    nodes = list(sketch.ends)
    sketch.draw(sketch.lift(nodes, list(sketch.courses))[0])
    near = [n for n in nodes if any(abs(sketch.targets[n] - sketch.targets[name]) < NEAR for name in crowded)]
    visits = min(30 * len(near), MOST_VISITS // 25)
    for visit in range(visits):
        heat = WARM * (COLD / WARM) ** (visit / visits)
        _move(sketch, _group(sketch, chance.choice(near), chance), chance, heat)


def _first_draft(sketch: Sketch) -> None:
    """Each node at the nearest free point to its target, enlarged if some chain has no room."""
    for attempt in count():
        taken: dict[complex, str] = {}
        for node in sketch.ends:
            taken[_free_point(sketch.targets[node] * 1.2**attempt, taken)] = node
        nodes = {node: at for at, node in taken.items()}
        if sketch.draft(nodes, list(range(len(sketch.chains))), math.inf)[0]:
            break
    for chains in [[], *([chain] for chain in range(len(sketch.chains)))]:
        plan, _ = sketch.draft({} if chains else nodes, chains, math.inf)
        assert plan
        sketch.draw(plan)


def _free_point(target: complex, taken: dict[complex, str]) -> complex:
    nearest = complex(round(target.real), round(target.imag))
    points = (nearest + step * away for away in count() for step in STEPS)
    return next(point for point in points if point not in taken)


def _group(sketch: Sketch, node: str, chance: random.Random) -> list[str]:
    """The node, and sometimes its neighbours: a straight line cannot be moved one node at a time."""
    group = [node]
    while len(group) < LARGEST_GROUP and chance.random() < 0.35:
        chain, side = chance.choice(sketch.ends[group[-1]])
        group.append(sketch.chains[chain].stations[side - 1])
    return list(dict.fromkeys(group))


def _move(sketch: Sketch, group: list[str], chance: random.Random, heat: float) -> None:
    chains = list(dict.fromkeys(chain for node in group for chain, _ in sketch.ends[node]))
    chance.shuffle(chains)
    shifts = [*chance.sample(STEPS, TRIES), chance.choice(LEAPS)]
    if chance.random() < 0.2:
        # A junction stays where it is, and some of its chains trade ports.
        shifts, chains = [0], chains[: chance.randint(1, 4)]
    before, price = sketch.lift(group, chains)
    limit = budget = price + heat * chance.expovariate(1)
    best = None
    for shift in shifts:
        plan, cost = sketch.draft({node: at + shift for node, at in before.nodes.items()}, chains, budget)
        if plan:
            best, budget = plan, cost
    if best:
        if sketch.draw(best) <= limit:
            return
        sketch.lift(group, chains)
    sketch.restore(before)
