"""Enlarges the centre and draws the suburbs in, so that each station has the room that its name needs.

Neighbours, by track or on the ground, are joined by springs that keep their bearing but not their length.
"""

import heapq
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

from network.diagram.geometry import dot, unit
from network.graph import Graph

# In cells of the grid.
QUIET_HOP = 0.9
BUSY_HOP = 2.5
LEVEL_HOP = 1.45
ELBOW_ROOM = 1.9

NEARBY = 8
ROUNDS = 4
MOST_STEPS = 250

Places = Mapping[str, complex]


class Spring(NamedTuple):
    start: str
    end: str
    rest: complex
    strength: float


def spread_out(graph: Graph, places: Places) -> dict[str, complex]:
    """Where each station would best be, in cells."""
    nearby = _nearest(places)
    spacing = {name: fmean(abs(places[name] - places[near]) for near in nearby[name][:2]) for name in places}
    spacing = _smoothed(spacing, {name: near[:3] for name, near in nearby.items()})
    room = _room(graph, nearby)
    springs = list(_track_springs(graph, places, spacing, room))
    for name in places:
        for near in nearby[name]:
            if near not in graph.neighbours(name):
                gap = places[near] - places[name]
                hops = min(2 * abs(gap) / (spacing[name] + spacing[near]), 12)
                length = max(hops * (room[name] + room[near]) / 2, ELBOW_ROOM)
                springs.append(Spring(name, near, unit(gap) * length, 0.12 / length**2))
    at = _settled(springs, dict.fromkeys(places, 0j))
    for _ in range(ROUNDS):
        springs += _elbows(graph, places, at)
        at = _settled(springs, at)
    return at


def _nearest(places: Places) -> dict[str, list[str]]:
    names, points = list(places), list(places.values())
    nearest = {}
    for name, point in places.items():
        away = [abs(point - other) for other in points]
        found = heapq.nsmallest(NEARBY + 1, range(len(names)), key=away.__getitem__)
        nearest[name] = [names[index] for index in found if names[index] != name]
    return nearest


def _smoothed(values: Mapping[str, float], nearby: Mapping[str, list[str]]) -> dict[str, float]:
    return {name: fmean(values[near] for near in (name, *nearby[name])) for name in values}


def _room(graph: Graph, nearby: Mapping[str, list[str]]) -> dict[str, float]:
    """The length of a hop at each station: the more junctions around it, the longer."""
    branches = {
        name: max(len(graph.neighbours(name)) - 2, 0) + 0.6 * max(len(graph.lines_at(name)) - 2, 0)
        for name in nearby
    }
    busy = _smoothed(_smoothed(branches, nearby), nearby)
    for name in _dead_ends(graph):
        busy[name] /= 4
    return {name: QUIET_HOP + (BUSY_HOP - QUIET_HOP) * min(busy[name] / 1.2, 1) for name in nearby}


def _dead_ends(graph: Graph) -> Iterator[str]:
    """The stations between each terminus and its first junction."""
    for name in sorted(graph.termini):
        before = name
        while len(onward := [near for near in graph.neighbours(name) if near != before]) == 1:
            yield name
            before, name = name, onward[0]


def _track_springs(
    graph: Graph, places: Places, spacing: Mapping[str, float], room: Mapping[str, float]
) -> Iterator[Spring]:
    for name in places:
        for near in graph.neighbours(name):
            if name < near:
                gap = places[near] - places[name]
                # An express hop is as long as the stopping line beside it.
                hops = min(2 * abs(gap) / (spacing[name] + spacing[near]), 20)
                length = (room[name] + room[near]) / 2 * max(hops**0.25, 0.65 * hops, 0.9)
                # Names need more room side by side than one above another.
                length = max(length, LEVEL_HOP * unit(gap).real ** 4)
                yield Spring(name, near, unit(gap) * length, 1 / length**2)


def _elbows(graph: Graph, places: Places, at: Places) -> Iterator[Spring]:
    """Springs that part the stations which have come too close."""
    for name, nearby in _nearest(at).items():
        for near in nearby:
            if abs(at[near] - at[name]) < 0.85 * ELBOW_ROOM and near not in graph.neighbours(name):
                yield Spring(name, near, unit(places[near] - places[name]) * ELBOW_ROOM * 1.2, 0.08)


def _settled(springs: list[Spring], start: Places) -> dict[str, complex]:
    """The least squares solution, by conjugate gradients."""
    numbers = {name: number for number, name in enumerate(start)}
    at = list(start.values())
    links = [(numbers[spring.start], numbers[spring.end], spring.strength) for spring in springs]
    force = [0j] * len(at)
    for (a, b, strength), spring in zip(links, springs, strict=True):
        pull = strength * (at[b] - at[a] - spring.rest)
        force[a] += pull
        force[b] -= pull
    heading, error = force, sum(map(dot, force, force))
    for _ in range(MOST_STEPS):
        if error < 1e-6:
            break
        resisted = [0j] * len(at)
        for a, b, strength in links:
            pull = strength * (heading[a] - heading[b])
            resisted[a] += pull
            resisted[b] -= pull
        step = error / sum(map(dot, heading, resisted))
        at = [point + step * way for point, way in zip(at, heading, strict=True)]
        force = [was - step * lost for was, lost in zip(force, resisted, strict=True)]
        before, error = error, sum(map(dot, force, force))
        heading = [pull + error / before * way for pull, way in zip(force, heading, strict=True)]
    return dict(zip(start, at, strict=True))
