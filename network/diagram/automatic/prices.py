"""What makes a drawing worse, apart from one thing lying on another, which `grid` prices."""

import cmath
import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from network.diagram.automatic.chains import Chain
from network.diagram.automatic.shapes import Shape, shapes_to, turn
from network.graph import Graph

# For each square of a cell, or of an eighth of a circle.
JUNCTION_MOVED = 0.8
OTHER_NODE_MOVED = 0.3
STRETCHED = 7.0
TURNED = 3.0
# The shortest hop in cells, and what more a level one needs, with the price of each cell that is lacking.
LEAST_HOP = 0.8
LEVEL_HOP = 1.3
CRAMPED = 40.0
# A line through a node, by the eighths that it turns.
THROUGH_RING = (0, 11, 30, 75, 0)
THROUGH_FORK = (0, 10, 45, 100, 0)
THROUGH_TICK = (0, 40, 90, 150, 0)
SAME_PORT = 400

# A chain's number, and 0 for its start or 1 for its end.
End = tuple[int, int]


class Port(NamedTuple):
    """The price of each of the eight ways for an end to leave its node."""

    alone: list[float]
    beside: list[tuple[End, list[list[float]]]]
    """For each other end at the node, what is added for each port that that one may have."""


class Shapes:
    """The shapes that each chain could take, cheapest first."""

    def __init__(self, chains: list[Chain], targets: Mapping[str, complex]) -> None:
        self._chains = chains
        self._lengths = [sum(abs(targets[a] - targets[b]) for a, b in pairwise(c.stations)) for c in chains]
        self._shapes: dict[complex, list[Shape]] = {}
        self._priced: dict[tuple[int, complex], list[tuple[float, Shape]]] = {}

    def between(self, chain: int, span: complex) -> list[tuple[float, Shape]]:
        if (chain, span) not in self._priced:
            if span not in self._shapes:
                self._shapes[span] = shapes_to(span) if span else []
            stops = len(self._chains[chain].stations) - 2
            priced = [
                (self._price(chain, shape), shape) for shape in self._shapes[span] if shape.capacity >= stops
            ]
            self._priced[chain, span] = sorted(priced, key=lambda pair: pair[0])
        return self._priced[chain, span]

    def _price(self, number: int, shape: Shape) -> float:
        chain, wanted = self._chains[number], self._lengths[number]
        holds = (shape.length - shape.level) / LEAST_HOP + shape.level / LEVEL_HOP
        price = CRAMPED * max(len(chain.stations) - 1 - holds, 0)
        # Many lines side by side have long rings, and need room to bend.
        if len(chain.lines) > 2 and len(shape.legs) > 1:
            price += CRAMPED * sum(count == 1 for _, count in shape.legs)
        price += STRETCHED * (shape.length - wanted) ** 2 / max(wanted, 2)
        # A walkway is drawn straight, whatever its shape here.
        return price + shape.bend_price * (1 if chain.lines else 3)


def ends_at(chains: list[Chain]) -> dict[str, list[End]]:
    ends = defaultdict(list)
    for number, chain in enumerate(chains):
        ends[chain.stations[0]].append((number, 0))
        ends[chain.stations[-1]].append((number, 1))
    return dict(ends)


def port_prices(graph: Graph, chains: list[Chain], targets: Mapping[str, complex]) -> dict[End, Port]:
    ports = {}
    for node, ends in ends_at(chains).items():
        runs = {end: chains[end[0]].stations[:: -1 if end[1] else 1] for end in ends}
        bearings = _parted({end: _bearing(run, targets) for end, run in runs.items()})
        through = (
            THROUGH_RING if node in graph.interchanges else THROUGH_FORK if len(ends) > 2 else THROUGH_TICK
        )
        for end in ends:
            alone = [TURNED * ((way - bearings[end] + 4) % 8 - 4) ** 2 for way in range(8)]
            beside = []
            for other in ends:
                if other != end:
                    shared = (line for line in chains[end[0]].lines if line in chains[other[0]].lines)
                    joined = sum(
                        graph.runs_through(runs[end][1], node, runs[other][1], line) for line in shared
                    )
                    beside.append((other, _pair_prices(through, math.sqrt(joined))))
            ports[end] = Port(alone, beside)
    return ports


def _pair_prices(by_turn: tuple[int, ...], weight: float) -> list[list[float]]:
    return [[SAME_PORT if a == b else weight * by_turn[4 - turn(a, b)] for b in range(8)] for a in range(8)]


def _bearing(run: tuple[str, ...], targets: Mapping[str, complex]) -> float:
    """In eighths of a circle."""
    return cmath.phase(sum(targets[name] - targets[run[0]] for name in run[1:4])) * 8 / cmath.tau % 8


def _parted(bearings: dict[End, float]) -> dict[End, float]:
    """The bearings in the same order round the node, but far enough apart to have a port each."""
    order = sorted(bearings, key=bearings.__getitem__)
    least = min(1, 8 / len(order))
    for _ in range(30):
        for at, end in enumerate(order):
            before = order[at - 1]
            lack = max(least - (bearings[end] - bearings[before] + (0 if at else 8)), 0)
            bearings[end] += lack / 2
            bearings[before] -= lack / 2
    return bearings
