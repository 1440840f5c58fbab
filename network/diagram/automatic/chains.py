"""A network as chains of plain stations between nodes: its junctions, termini and a few turning points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from network.graph import Graph

MOST_HOPS = 9
# A chain is split where it strays this many cells from a straight line.
MOST_STRAY = 2.2


@dataclass(frozen=True)
class Chain:
    """Stations in a row, with a node at each end. A walkway has no lines."""

    stations: tuple[str, ...]
    lines: tuple[str, ...]


def lines_between(graph: Graph, station: str, to: str) -> tuple[str, ...]:
    return tuple(line for near, line in graph.segments(station) if near == to)


def contract(graph: Graph, targets: Mapping[str, complex]) -> list[Chain]:
    """Every hop is in one chain, and no chain ends where it began."""
    nodes = [name for name in graph.stations if not _is_plain(graph, name)] or [graph.goal]
    walked: set[tuple[str, str]] = set()
    chains = []
    for node in nodes:
        for near in graph.neighbours(node):
            if (node, near) not in walked:
                run = _run(graph, node, near)
                walked.add((run[-1], run[-2]))
                lines = lines_between(graph, node, near)
                chains += [Chain(part, lines) for part in _split(run, targets)]
    walks = ((walkway.station, walkway.to) for walkway in graph.data.walkways)
    return chains + [Chain(ends, ()) for ends in walks if ends[1] not in graph.neighbours(ends[0])]


def _is_plain(graph: Graph, name: str) -> bool:
    return len(graph.neighbours(name)) == 2 and name not in graph.interchanges and not graph.walkways(name)


def _run(graph: Graph, node: str, near: str) -> tuple[str, ...]:
    run = [node, near]
    while run[-1] != node and _is_plain(graph, run[-1]):
        run.append(next(name for name in graph.neighbours(run[-1]) if name != run[-2]))
    return tuple(run)


def _split(run: tuple[str, ...], targets: Mapping[str, complex]) -> Iterator[tuple[str, ...]]:
    start, end = targets[run[0]], targets[run[-1]]
    hops = len(run) - 1
    if run[0] == run[-1]:
        parts = 3
    elif hops > MOST_HOPS:
        parts = -(-hops // MOST_HOPS)
    else:
        strays = (abs(targets[name] - start - (end - start) * at / hops) for at, name in enumerate(run))
        parts = 2 if hops > 3 and max(strays) > MOST_STRAY else 1
    if parts == 1:
        yield run
        return
    for first, last in pairwise(round(hops * part / parts) for part in range(parts + 1)):
        yield from _split(run[first : last + 1], targets)
