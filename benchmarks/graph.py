"""The graph's questions, asked from every station of London 1999."""

from functools import partial

from benchmarks.figures import time_calls
from network.graph import bundled


def measure(rig):
    graph = bundled()

    def everywhere(ask):
        return [partial(ask, station) for station in graph.stations]

    yield time_calls("All rides of 10 steps", everywhere(lambda station: graph.rides(station, 10)), 10)
    yield time_calls("All runs along one line", everywhere(graph.runs))
    yield time_calls(
        "Shortest hops, uncached", everywhere(lambda start: graph.hops_from(start, {graph.goal}))
    )
    yield time_calls("Read a name", everywhere(lambda name: graph.read_station(name.upper())))
    yield time_calls("Suggest for a misspelling", everywhere(lambda name: graph.read_station(f"q{name}")))
