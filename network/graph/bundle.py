"""The networks that come with Nomicweb."""

import csv
from functools import cache
from pathlib import Path

import msgspec

from network.graph.faults import Fault, NetworkError, quoted
from network.graph.graph import Graph
from network.graph.rows import TABLES, NetworkData
from network.graph.spelling import key

DEFAULT = "london-1999"
FOLDERS = {key(DEFAULT): Path(__file__).parent.parent / "data" / DEFAULT}


def bundled(name: str = DEFAULT) -> Graph:
    """A bundled network by slug or name, built once for each process."""
    if key(name) not in FOLDERS:
        raise NetworkError([Fault("network", None, f"{quoted(name)} is not bundled; London 1999 is.")])
    return _load(FOLDERS[key(name)])


@cache
def _load(folder: Path) -> Graph:
    def rows(table: str) -> list[dict[str, object]]:
        with (folder / f"{table}.csv").open(encoding="utf-8") as file:
            return [
                {
                    k: v.split("|") if k in ("zones", "aliases", "stations") else v == "yes" or v
                    for k, v in row.items()
                    if v
                }
                for row in csv.DictReader(file)
            ]

    whole = rows("network")[0] | {table: rows(table) for table in TABLES}
    return Graph(msgspec.convert(whole, NetworkData, strict=False))
