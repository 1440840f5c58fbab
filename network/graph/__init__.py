"""The network's graph, for the engine: pure Python, with no Django and no database."""

from network.graph.bundle import bundled
from network.graph.errors import Fault, NetworkError
from network.graph.graph import Graph
from network.graph.names import Reading
from network.graph.record import from_data, to_data
from network.graph.rows import Line, Start, Station
from network.graph.segments import Ride

__all__ = [
    "Fault",
    "Graph",
    "Line",
    "NetworkError",
    "Reading",
    "Ride",
    "Start",
    "Station",
    "bundled",
    "from_data",
    "to_data",
]
