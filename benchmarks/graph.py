"""Time the graph's questions on London 1999: python benchmarks/graph.py

For each station it takes the median CPU time of five calls, and reports the median and slowest stations.
It fails if all rides of 10 steps take 10 ms or more from any station.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

from network.graph import Graph, bundled

RIDES = "all rides of 10 steps"
TARGET_MS = 10


def milliseconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    call()
    return (time.process_time() - began) * 1000


def questions(graph: Graph) -> dict[str, Callable[[str], object]]:
    return {
        RIDES: lambda station: graph.rides(station, 10),
        "all runs along one line": graph.runs,
        "shortest hops, uncached": lambda station: graph.hops_from(station, {graph.goal}),
        "read a name": lambda station: graph.read_station(station.upper()),
        "suggest for a misspelling": lambda station: graph.read_station(f"q{station}"),
    }


def main() -> int:
    print(f"load the network and lay its track: {milliseconds(lambda: bundled().termini):.1f} ms")
    graph = bundled()
    slowest = {}
    for name, ask in questions(graph).items():
        times = {
            station: statistics.median(milliseconds(partial(ask, station)) for _ in range(5))
            for station in graph.stations
        }
        slowest[name], where = max((ms, station) for station, ms in times.items())
        median = statistics.median(times.values())
        print(f"{name}: median {median:.2f} ms, slowest {slowest[name]:.2f} ms ({where})")
    return int(slowest[RIDES] >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
