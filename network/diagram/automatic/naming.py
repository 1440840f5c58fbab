"""Chooses a side for every name, so that none touches another or a line."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from operator import add
from typing import Literal, NamedTuple, get_args

from msgspec import structs

from network.diagram import font, labels
from network.diagram.geometry import Box, dot, unit
from network.diagram.labels import SpatialIndex
from network.diagram.placement import Mark, Placement, place_network
from network.graph import Graph
from network.graph.layout import Layout, Side

ROWS: tuple[Literal[1, 2], ...] = (1, 2)
SWEEPS = 30
TOUCHING = 100.0
# A name that is as near to another station as to its own.
MISLEADING = 12.0
LIKE_NEIGHBOUR = 1.2
PUSHING = 6.0
MOST_PUSHED = 6


class Choice(NamedTuple):
    side: Side
    rows: Literal[1, 2]
    box: Box
    """With the space that it keeps from other names."""
    price: float


def choose_sides(graph: Graph, layout: Layout, chance: random.Random) -> Layout:
    # The diagram keeps the scale of a layout whose names are all set.
    all_set = tuple(structs.replace(row, label="E", rows=1) for row in layout.positions)
    placement = place_network(graph, structs.replace(layout, positions=all_set))
    index = SpatialIndex.exact(placement.strokes())
    choices = {name: list(_choices(mark, placement, index)) for name, mark in placement.marks.items()}
    chooser = Chooser(graph, choices)
    chooser.anneal(chance)
    chooser.improve()
    chosen = chooser.chosen
    positions = (
        structs.replace(row, label=chosen[row.station].side, rows=chosen[row.station].rows)
        for row in layout.positions
    )
    return structs.replace(layout, positions=tuple(positions))


def _choices(mark: Mark, placement: Placement, index: SpatialIndex) -> Iterator[Choice]:
    """For each side and number of rows, the label that would be drawn, if it is clear of the lines."""
    others = [
        o.centre for o in placement.marks.values() if o is not mark and abs(o.centre - mark.centre) < 300
    ]
    sides = get_args(Side) if mark.rings or len(mark.calls) > 2 else labels.SIDES
    found = False
    for side in sides:
        for rows in ROWS[: len(font.in_rows(mark.name, 2))]:
            for label in labels.choices(replace(mark, side=side, rows=rows)):
                if not index.has_stroke(label.box.grown(labels.CLEARANCE)):
                    found = True
                    yield Choice(side, rows, _spaced(label.box), _price(mark, label, others))
                    break
    if not found:
        yield Choice("E", 1, _spaced(next(labels.choices(replace(mark, side="E", rows=1))).box), TOUCHING)


def _spaced(box: Box) -> Box:
    across, down = labels.WORD_SPACE / 2 + labels.CLEARANCE, 1.5 * labels.CLEARANCE
    return Box(box.left - across, box.top - down, box.right + across, box.bottom + down)


def _price(mark: Mark, label: labels.Label, others: list[complex]) -> float:
    """Best is close to the station, square to its track, and on two rows only if it is long or centred."""
    box, side = label.box, label.side
    away = min(abs(box.nearest(call.point) - call.point) for call in mark.calls)
    nearest_other = min((abs(box.nearest(point) - point) for point in others), default=math.inf)
    price = away / 6 + MISLEADING * min(max(1.5 - nearest_other / (away + 4), 0) * 2, 3)
    if not mark.rings and not (mark.terminus and dot(unit(side), mark.calls[0].heading) < -0.9):
        price += 5 * (1 - abs(dot(unit(side), mark.across)))
    wants_two = font.width(mark.name) > (165 if side.real else 90)
    return price + (0 if side.real else 0.3) + (1 if wants_two != (len(label.rows) == 2) else 0)


class Chooser:
    """One choice for each name, with few that touch, and neighbours on the same side where they can be."""

    def __init__(self, graph: Graph, choices: dict[str, list[Choice]]) -> None:
        self._graph, self._choices = graph, choices
        reach = {name: Box.around(c for one in own for c in one.box.corners) for name, own in choices.items()}
        self._rivals = {a: [b for b in reach if a != b and reach[a].overlaps(reach[b])] for a in reach}
        self.chosen = {name: min(own, key=lambda choice: choice.price) for name, own in choices.items()}

    def anneal(self, chance: random.Random) -> None:
        for sweep in range(SWEEPS):
            # Overlaps are cheap at first, so that names can pass through each other.
            done = min(sweep / (SWEEPS - 3), 1)
            heat, touching = 1.5 * (1 - done), 2 * (TOUCHING / 2) ** done**2
            for name, own in self._choices.items():
                noise = (heat * math.log(chance.expovariate(1) + 1e-12) for _ in own)
                prices = list(map(add, self._prices(name, own, touching), noise))
                self.chosen[name] = own[prices.index(min(prices))]

    def improve(self) -> None:
        """Each name that is badly placed tries its better places, and pushes aside those that are there."""
        for name, own in self._choices.items():
            for choice in own:
                if choice.price + 1 < self._prices(name, [self.chosen[name]], TOUCHING)[0]:
                    before = dict(self.chosen)
                    if self._push(name, choice, {name}) >= 0:
                        self.chosen = before

    def _push(self, name: str, choice: Choice, moved: set[str]) -> float:
        """Make the choice, move the names that it covers, and give the change in the total price."""
        was, now = self._prices(name, [self.chosen[name], choice], TOUCHING)
        self.chosen[name], change = choice, now - was
        for rival in self._rivals[name]:
            if (
                rival not in moved
                and len(moved) < MOST_PUSHED
                and choice.box.overlaps(self.chosen[rival].box)
            ):
                moved.add(rival)
                if clear := [one for one in self._choices[rival] if not one.box.overlaps(choice.box)]:
                    prices = self._prices(rival, clear, PUSHING)
                    change += self._push(rival, clear[prices.index(min(prices))], moved)
        return change

    def _prices(self, name: str, choices: list[Choice], touching: float) -> list[float]:
        boxes = [self.chosen[rival].box for rival in self._rivals[name]]
        sides = [self.chosen[near].side for near in self._graph.neighbours(name)]
        return [
            one.price + touching * sum(map(one.box.overlaps, boxes)) - LIKE_NEIGHBOUR * sides.count(one.side)
            for one in choices
        ]
