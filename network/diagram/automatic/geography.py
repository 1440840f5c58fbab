"""Where each station is on the ground, or might be, judging by its distance in hops from the others."""

import cmath
import random
from collections.abc import Mapping
from itertools import islice
from statistics import median

from network.graph import Graph

NEAREST = 30
LANDMARKS = 40
ROUNDS = 30


def estimate_places(
    graph: Graph, given: Mapping[str, tuple[float, float]], chance: random.Random
) -> dict[str, complex]:
    """A different point for every station, at a scale where a usual hop is about 1."""
    known = _in_hops(graph, given)
    places = {name: known.get(name, 0) + _jitter(chance, 0.01) for name in graph.stations}
    if len(known) < len(places):
        _fit_to_hops(graph, places, known, chance)
    return places


def _in_hops(graph: Graph, given: Mapping[str, tuple[float, float]]) -> dict[str, complex]:
    points = {name: complex(*given[name]) for name in graph.stations if name in given}
    points = {name: point for name, point in points.items() if cmath.isfinite(point)}
    hops: list[float] = []
    for name, point in points.items():
        others = (
            abs(point - points[near]) / away
            for near, away in graph.hops_from(name).items()
            if points.get(near, point) != point
        )
        hops += islice(others, 2)
    if not hops:
        return {}
    origin, hop = next(iter(points.values())), median(hops)
    return {name: (point - origin) / hop for name, point in points.items()}


def _fit_to_hops(
    graph: Graph, places: dict[str, complex], known: Mapping[str, complex], chance: random.Random
) -> None:
    """Stress by stochastic descent: pull pairs to their distance in hops, ever more gently."""
    landmarks = chance.sample(list(places), min(LANDMARKS, len(places)))
    pairs = []
    for name in places:
        if name not in known:
            hops = graph.hops_from(name)
            others = dict.fromkeys([*islice(hops, NEAREST), *landmarks])
            pairs += [(name, other, hops[other]) for other in others if other != name]
    first, last = max(away for _, _, away in pairs) ** 2, 0.1
    for count in range(ROUNDS):
        step = first * (last / first) ** (count / (ROUNDS - 1))
        chance.shuffle(pairs)
        for name, other, away in pairs:
            gap = places[other] - places[name] or _jitter(chance, 1)
            pull = gap * (1 - away / abs(gap)) * min(step / away**2, 1) / 2
            places[name] += pull
            if other not in known:
                places[other] -= pull


def _jitter(chance: random.Random, size: float) -> complex:
    return cmath.rect(size, chance.uniform(0, cmath.tau))
