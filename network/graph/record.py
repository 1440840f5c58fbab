"""A whole network as the plain data of a game record's `network` key, and back."""

from typing import Any

import msgspec

from network.graph.faults import Fault, NetworkError
from network.graph.graph import Graph
from network.graph.rows import NetworkData


def to_data(graph: Graph) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(graph.data), type=dict[str, Any])


def from_data(data: object) -> Graph:
    """The graph that `data` describes. Raises NetworkError, listing the faults, unless all is well."""
    try:
        return Graph(msgspec.convert(data, NetworkData))
    except msgspec.ValidationError as error:
        raise NetworkError([Fault("network", None, str(error))]) from None
