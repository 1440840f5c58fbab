"""A whole network as the plain data of a game record's `network` key, and back."""

from collections.abc import Iterator
from typing import Any

import msgspec

from network.graph.errors import Fault, NetworkError
from network.graph.graph import Graph
from network.graph.rows import TABLES, NetworkData


def to_data(graph: Graph) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(graph.data), type=dict[str, Any])


def from_data(data: object) -> Graph:
    """The graph that `data` describes. Raises NetworkError, listing the faults, unless all is well."""
    # Imported late: most records name a bundled network, and adjudicating them should start quickly.
    from network.graph.checks import MOST_ROWS, faults_in

    try:
        whole = msgspec.convert(data, NetworkData)
    except (msgspec.ValidationError, UnicodeError) as error:
        faults = list(_invalid_rows(data, MOST_ROWS)) or [Fault("network", None, str(error))]
        raise NetworkError(faults) from None
    if faults := faults_in(whole):
        raise NetworkError(faults)
    return Graph(whole)


def _invalid_rows(data: object, most: dict[str, int]) -> Iterator[Fault]:
    for table, shape in TABLES.items():
        rows = data.get(table) if isinstance(data, dict) else None
        for number, row in enumerate(rows[: most[table]] if isinstance(rows, list) else (), 1):
            try:
                msgspec.convert(row, shape)
            except (msgspec.ValidationError, UnicodeError) as error:
                yield Fault(table, number, str(error))
