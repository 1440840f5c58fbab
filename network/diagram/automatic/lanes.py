"""Puts the lines that share track side by side, in the order in which they will part."""

import cmath
from collections.abc import Mapping
from itertools import pairwise, permutations

from network.diagram.automatic.chains import lines_between
from network.graph import Graph

Hop = tuple[str, str]


class Lanes:
    def __init__(self, graph: Graph, headings: Mapping[Hop, complex]) -> None:
        """`headings` has the direction in which each hop leaves its first station."""
        self._graph, self._headings = graph, headings
        self._on_right: dict[tuple[Hop, str, str], bool] = {}

    def shifts(self, hop: Hop) -> dict[str, float]:
        """How many lanes each line lies to the right."""
        lines = lines_between(self._graph, *hop)
        passed = dict.fromkeys(lines, 0)
        for one, other in permutations(lines, 2):
            if (hop, one, other) not in self._on_right:
                self._settle(hop, one, other)
            passed[one] += self._on_right[hop, one, other]
        order = sorted(lines, key=passed.__getitem__)
        return {line: order.index(line) - (len(lines) - 1) / 2 for line in lines}

    def _settle(self, hop: Hop, one: str, other: str) -> None:
        """Two lines keep their sides for as long as they run together."""
        ahead, right_ahead = self._follow([*hop], one, other)
        whole, left_behind = self._follow(ahead[::-1], one, other)
        right = right_ahead > 0 if right_ahead else left_behind <= 0
        for later, earlier in pairwise(whole):
            for way, is_right in (((earlier, later), right), ((later, earlier), not right)):
                self._on_right.setdefault((way, one, other), is_right)
                self._on_right.setdefault((way, other, one), not is_right)

    def _follow(self, run: list[str], one: str, other: str) -> tuple[list[str], float]:
        """The run carried on until the lines part, and how much more to the right `one` then turns."""
        while True:
            onward = [self._onward(run[-2], run[-1], line) for line in (one, other)]
            shared = [near for near in onward[0] if near in onward[1]]
            if not shared:
                turns = [min(ways.values(), key=abs, default=0) for ways in onward]
                return run, turns[0] - turns[1]
            if shared[0] in run:
                return [*run, shared[0]], 0
            run.append(shared[0])

    def _onward(self, before: str, station: str, line: str) -> dict[str, float]:
        arriving = -self._headings[station, before]
        return {
            near: cmath.phase(self._headings[station, near] / arriving)
            for near in self._graph.neighbours(station, line)
            if self._graph.runs_through(before, station, near, line)
        }
