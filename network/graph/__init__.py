"""The network as the engine sees it: pure Python, with no Django and no database."""

from network.graph.bundle import bundled
from network.graph.faults import Fault, NetworkError
from network.graph.graph import Graph
from network.graph.names import Reading
from network.graph.record import from_data, to_data
from network.graph.rows import Line, Start, Station
from network.graph.track import Ride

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
