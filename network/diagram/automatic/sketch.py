"""A drawing on the grid, in which a few nodes and their chains can be lifted and put down elsewhere."""

import math
from collections.abc import Mapping
from operator import add
from typing import NamedTuple

from network.diagram import font, labels
from network.diagram.automatic import prices
from network.diagram.automatic.chains import Chain, lines_between
from network.diagram.automatic.grid import ON_STATION, STOP, Footprint, Grid, name_footprint, point_of
from network.diagram.automatic.shapes import Shape
from network.diagram.geometry import Stroke
from network.diagram.placement import LANE, RING
from network.graph import Graph

Marks = list[tuple[Footprint, int]]


class Course(NamedTuple):
    shape: Shape
    price: float
    """Of the shape alone."""
    stops: tuple[int, ...] = ()
    """Which of the shape's spots have the chain's stations."""


class Plan(NamedTuple):
    """Places for some nodes and courses for some chains, with what each has put on the grid."""

    nodes: dict[str, complex]
    courses: dict[int, Course]
    marks: dict[str | int, Marks]


class Sketch:
    def __init__(self, graph: Graph, chains: list[Chain], targets: Mapping[str, complex]) -> None:
        self.chains, self.targets = chains, targets
        self.ends = prices.ends_at(chains)
        self.nodes: dict[str, complex] = {}
        self.courses: dict[int, Course] = {}
        self.with_names = False
        self._marks: dict[str | int, Marks] = {}
        self._grid = Grid()
        self._shapes = prices.Shapes(chains, targets)
        self._ports = prices.port_prices(graph, chains, targets)
        self._graph = graph
        self._weights = dict.fromkeys(graph.stations, 1)
        self._names = {name: _name_footprints(graph, name, 1) for name in graph.stations}

    def insist_on(self, name: str) -> None:
        """From when it is next drawn, this name costs more to cover."""
        self._weights[name] += 1
        self._names[name] = _name_footprints(self._graph, name, self._weights[name])

    def lift(self, nodes: list[str], chains: list[int]) -> tuple[Plan, float]:
        """Take these off the grid, and give what they were and what they cost."""
        plan, price = Plan({}, {}, {}), 0.0
        for chain in chains:
            course = plan.courses[chain] = self.courses.pop(chain)
            price += self._course_price(chain, course)
        for node in nodes:
            plan.nodes[node] = self.nodes.pop(node)
            price += self._moved(node, plan.nodes[node])
        owners: list[str | int] = [*chains, *nodes]
        for owner in owners:
            plan.marks[owner] = self._marks.pop(owner)
            for footprint, at in plan.marks[owner]:
                self._grid.remove(footprint, at)
                price += self._grid.price(footprint, at)
        return plan, price

    def restore(self, plan: Plan) -> None:
        self.nodes |= plan.nodes
        self.courses |= plan.courses
        self._marks |= plan.marks
        for marks in plan.marks.values():
            for footprint, at in marks:
                self._grid.add(footprint, at)

    def draft(self, nodes: dict[str, complex], chains: list[int], budget: float) -> tuple[Plan | None, float]:
        """The cheapest courses to lifted nodes at these places, and their price without stations or names.

        Nothing is drawn. There is no plan if it would cost more than the budget.
        """
        price = sum(
            self._moved(node, at) + self._grid.price(STOP, point_of(at)) for node, at in nodes.items()
        )
        choices = []
        for chain in chains:
            stations = self.chains[chain].stations
            start, end = (nodes[n] if n in nodes else self.nodes[n] for n in (stations[0], stations[-1]))
            shapes = self._shapes.between(chain, end - start)
            price += shapes[0][0] if shapes else math.inf
            if price >= budget:
                return None, price
            choices.append((chain, point_of(start), shapes))
        courses = {}
        for chain, start_point, shapes in choices:
            price -= shapes[0][0]
            course, cost = self._cheapest(chain, start_point, shapes, budget - price)
            if course is None:
                break
            price += cost
            courses[chain] = self.courses[chain] = course
        for chain in courses:
            del self.courses[chain]
        return Plan(nodes, courses, {}) if len(courses) == len(chains) else None, price

    def draw(self, plan: Plan) -> float:
        """Put a draft on the grid, with its stations and their names, and give its whole price."""
        price = 0.0
        named: list[tuple[str | int, str, int]] = []
        for node, at in plan.nodes.items():
            self.nodes[node] = at
            self._marks[node] = []
            price += self._moved(node, at) + self._mark(node, STOP, point_of(at))
            named.append((node, node, point_of(at)))
        for chain, course in plan.courses.items():
            stations, shape = self.chains[chain].stations, course.shape
            start = point_of(self.nodes[stations[0]])
            price += self._course_price(chain, course)
            self._marks[chain] = []
            price += self._mark(chain, shape.footprint, start)
            stops = self._stops(shape, start, len(stations) - 2)
            self.courses[chain] = course._replace(stops=stops)
            for name, stop in zip(stations[1:], stops, strict=False):
                price += self._mark(chain, STOP, start + shape.spots[stop][2])
                named.append((chain, name, start + shape.spots[stop][2]))
        for owner, name, point in named if self.with_names else ():
            price += self._mark(owner, self._clearest(name, point), point)
        return price

    def _mark(self, owner: str | int, footprint: Footprint, at: int) -> int:
        price = self._grid.price(footprint, at)
        self._grid.add(footprint, at)
        self._marks[owner].append((footprint, at))
        return price

    def _moved(self, node: str, at: complex) -> float:
        rate = prices.JUNCTION_MOVED if len(self.ends[node]) > 2 else prices.OTHER_NODE_MOVED
        return rate * abs(at - self.targets[node]) ** 2

    def _port_prices(self, end: prices.End) -> list[float]:
        total, beside = self._ports[end]
        for (chain, side), table in beside:
            if course := self.courses.get(chain):
                total = list(map(add, total, table[course.shape.ports[side]]))
        return total

    def _course_price(self, chain: int, course: Course) -> float:
        """Less what its stations are charged for standing on its own track."""
        start, end = course.shape.ports
        ports = self._port_prices((chain, 0))[start] + self._port_prices((chain, 1))[end]
        return course.price + ports - ON_STATION * (len(self.chains[chain].stations) - 2)

    def _cheapest(
        self, chain: int, at: int, shapes: list[tuple[float, Shape]], budget: float
    ) -> tuple[Course | None, float]:
        starts, ends = self._port_prices((chain, 0)), self._port_prices((chain, 1))
        least, best = min(starts) + min(ends), None
        for alone, shape in shapes:
            if alone + least >= budget:
                break
            price = alone + starts[shape.ports[0]] + ends[shape.ports[1]]
            if price < budget and (price := price + self._grid.price(shape.footprint, at)) < budget:
                best, budget = Course(shape, alone), price
        return best, budget

    def _stops(self, shape: Shape, start: int, count: int) -> tuple[int, ...]:
        """Spots as evenly spaced as can be, but off crossings."""
        stops: list[int] = []
        along, spots = 0.0, shape.spots
        for left in range(count, 0, -1):
            wanted, best, least = along + (shape.length - along) / (left + 1), 0, math.inf
            for spot in range(stops[-1] + 1 if stops else 0, len(spots) - left + 1):
                price = 40 * abs(spots[spot][0] - wanted)
                if price < least:
                    price += min(self._grid.price(STOP, start + spots[spot][2]) - ON_STATION, 100)
                    best, least = (spot, price) if price < least else (best, least)
                elif spots[spot][0] > wanted:
                    break
            stops.append(best)
            along = spots[best][0]
        return tuple(stops)

    def _clearest(self, name: str, at: int) -> Footprint:
        best, least = self._names[name][0], math.inf
        for footprint in self._names[name]:
            if not (price := self._grid.price(footprint, at)):
                return footprint
            if price < least:
                best, least = footprint, price
        return best


def _name_footprints(graph: Graph, name: str, weight: int) -> list[Footprint]:
    lanes = max(len(lines_between(graph, name, near)) for near in graph.neighbours(name))
    outline = [Stroke(0, 0, RING + LANE * (lanes - 1) / 2)]
    bold = name in graph.interchanges
    rows = font.in_rows(name, 2 if font.width(name) > 90 else 1)
    found = [labels.label_at(outline, rows, side, 3, bold) for side in labels.SIDES.values()]
    if len(graph.neighbours(name)) > 4:
        found += [
            labels.label_along(outline, rows, side, 8 + 16 * len(rows), 7, bold)
            for side in labels.WEDGES.values()
        ]
    return [name_footprint(label.box, weight) for label in found]
