"""The networks that come with Nomicweb. The tests check them, so loading one does not."""

from functools import cache
from pathlib import Path
from typing import Any

from network.graph.csv_file import CsvFile
from network.graph.errors import Fault, NetworkError, quoted
from network.graph.graph import Graph
from network.graph.layout import LAYOUT_TABLES, Layout
from network.graph.rows import TABLES, Heading, NetworkData, Row
from network.graph.spelling import key

DEFAULT = "london-1999"
SLUGS = (DEFAULT, "paris", "sydney")
FOLDERS = {key(slug): Path(__file__).parent.parent / "data" / slug for slug in SLUGS}


def bundled(name: str = DEFAULT) -> Graph:
    """A bundled network by slug or name, built once for each process."""
    return _graph(folder_of(name))


def bundled_layout(name: str = DEFAULT) -> Layout:
    return _layout(folder_of(name))


def folder_of(name: str) -> Path:
    if folder := FOLDERS.get(key(name)):
        return folder
    raise NetworkError(
        [Fault("network", None, f"{quoted(name)} is not bundled; London 1999, Paris and Sydney are.")]
    )


@cache
def _graph(folder: Path) -> Graph:
    tables = _read(folder, {"network": Heading, **TABLES})
    (heading,) = tables.pop("network")
    return Graph(NetworkData(heading.name, heading.goal, heading.meridian, **tables))


@cache
def _layout(folder: Path) -> Layout:
    return Layout(**_read(folder, LAYOUT_TABLES))


def _read(folder: Path, shapes: dict[str, type[Row]]) -> dict[str, Any]:
    paths = {table: folder / f"{table}.csv" for table in shapes}
    return {
        table: tuple(CsvFile(path.name, path.read_text("utf-8"), shapes[table]).rows) if path.exists() else ()
        for table, path in paths.items()
    }
