"""A network and its layout as a set of CSV files, and back."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from network.graph.checks import faults_in
from network.graph.csv_file import CsvFile, write_csv
from network.graph.encoding import DEFAULT_ENCODING, check_encoding, decode
from network.graph.errors import Fault, NetworkError, quoted
from network.graph.hops import gap_notes, join_hops
from network.graph.layout import LAYOUT_TABLES, Layout, layout_faults
from network.graph.rows import TABLES, Heading, Line, NetworkData, Row
from network.graph.spelling import key

SHAPES: dict[str, type[Row]] = {"network": Heading, **TABLES, **LAYOUT_TABLES}
REQUIRED = ("network", "stations", "lines", "routes")
STATION_FIELDS = ("station", "stations", "to", "tourist", "goal", "meridian")


def read_files(
    files: Iterable[tuple[str, bytes]], encoding: str = DEFAULT_ENCODING
) -> tuple[NetworkData, Layout, list[Fault]]:
    """Read and check (name, content) pairs, giving the network, its layout and notes on how they were read.

    With no files of a layout, it is empty. Raises NetworkError with every fault, by file and row.
    """
    check_encoding(encoding)
    csv_files, faults, notes = _read_tables(files, encoding)
    if "network" in csv_files and len(csv_files["network"].rows) > 1:
        faults.append(csv_files["network"].place(2, "This file has one row: the name, goal and Meridian."))
    data, layout = _assemble({table: csv_file.rows for table, csv_file in csv_files.items()})
    # Without any one of these, every row that refers to it would be listed as a fault too.
    if {"stations", "lines", "routes"} <= csv_files.keys():
        faults += _with_file_rows(faults_in(data), csv_files)
        # A coordinate that could not be read has a placeholder, and where that falls is no fault.
        unread = {fault[:2] for fault in faults}
        drawn = layout_faults(_drawn(data, layout), layout) if layout != Layout(()) else []
        faults += [fault for fault in _with_file_rows(drawn, csv_files) if fault[:2] not in unread]
    if not faults and (joined := join_hops(data)) is not data:
        data, faults = joined, [Fault(csv_files["routes"].name, None, f.message) for f in faults_in(joined)]
        notes.append(Fault(csv_files["routes"].name, None, "Rows of one hop each were joined into lines."))
    if faults:
        order = {csv_file.name: index for index, csv_file in enumerate(csv_files.values())}
        raise NetworkError(sorted(faults, key=lambda f: (order.get(f.table, -1), f.row or 0)), notes)
    return data, layout, [*notes, *_with_file_rows(list(gap_notes(data)), csv_files)]


def is_full_set(files: Iterable[tuple[str, bytes]]) -> bool:
    """Whether these are meant as a network's own files, and not as a plain list."""
    return len({table_of(name) for name, _ in files} - {None, "stations"}) > 1


def write_files(data: NetworkData, layout: Layout) -> dict[str, bytes]:
    """Every file, the empty ones too, so that an export shows all the columns."""
    tables = {
        "network": [Heading(data.name, data.goal, data.meridian)],
        **{table: getattr(data, table) for table in TABLES},
        **{table: getattr(layout, table) for table in LAYOUT_TABLES},
    }
    return {f"{table}.csv": write_csv(SHAPES[table], rows) for table, rows in tables.items()}


def _with_file_rows(faults: list[Fault], csv_files: dict[str, CsvFile[Any]]) -> Iterator[Fault]:
    """Faults by file and row. A file that could not be read has had its fault already."""
    for table, row, message in faults:
        if csv_file := csv_files.get(table):
            yield csv_file.place(row if csv_file.rows else None, message)


def _drawn(data: NetworkData, layout: Layout) -> NetworkData:
    """The data without stations that have no route or position, which are already reported."""
    named = {name for route in data.routes for name in route.stations} | {p.station for p in layout.positions}
    return replace(data, stations=tuple(station for station in data.stations if station.name in named))


def table_of(file_name: str) -> str | None:
    """The table that a file is named for. Spreadsheets add to names: "Paris - Stations (1).csv"."""
    words = re.findall("[a-z]+", file_name.lower().rpartition(".")[0])
    return next((table for word in words[::-1] for table in SHAPES if table in (word, f"{word}s")), None)


def _read_tables(
    files: Iterable[tuple[str, bytes]], encoding: str
) -> tuple[dict[str, CsvFile[Any]], list[Fault], list[Fault]]:
    """Each table's file, the faults, and the notes."""
    found: dict[str, tuple[str, bytes]] = {}
    faults = []
    for name, content in files:
        if (table := table_of(name)) is None:
            faults.append(Fault(name, None, f"A network’s files are called {', '.join(SHAPES)}."))
        elif table in found:
            faults.append(Fault(name, None, f"There is already a file of {table}: {found[table][0]}."))
        elif content.strip() or table in REQUIRED:
            found[table] = name, content
    faults += [
        Fault(f"{table}.csv", None, "The file is missing.") for table in REQUIRED if table not in found
    ]
    csv_files, notes = {}, []
    for table in (table for table in SHAPES if table in found):
        name, content = found[table]
        try:
            text, encoding_notes = decode(name, content, encoding)
            notes += encoding_notes
            csv_files[table] = CsvFile(name, text, SHAPES[table])
        except NetworkError as error:
            faults += error.faults
        else:
            faults += csv_files[table].faults
            if ignored := csv_files[table].ignored_columns:
                notes.append(Fault(name, None, f"Ignored columns: {', '.join(map(quoted, ignored))}."))
    return csv_files, faults, notes


def _assemble(tables: dict[str, list[Any]]) -> tuple[NetworkData, Layout]:
    """Put the tables together, with each mention of a station or line spelt as in its own table."""
    lines = [_tidy_line(line) for line in tables.get("lines", ())]
    station = _name_resolver((s.name, (s.name, *s.aliases)) for s in tables.get("stations", ()))
    line = _name_resolver((line.code, (line.code, line.name, *line.aliases)) for line in lines)
    resolvers = dict.fromkeys(STATION_FIELDS, station) | {"line": line}
    rows = {table: tuple(_resolve_names(tables.get(table, ()), resolvers)) for table in SHAPES}
    rows["lines"] = tuple(lines)
    heading = rows["network"][0] if rows["network"] else Heading("", "", "")
    return (
        NetworkData(heading.name, heading.goal, heading.meridian, **{table: rows[table] for table in TABLES}),
        Layout(**{table: rows[table] for table in LAYOUT_TABLES}),
    )


def _tidy_line(line: Line) -> Line:
    digits = line.colour.upper().removeprefix("#")
    colour = f"#{digits}" if re.fullmatch("[0-9A-F]{6}", digits) else line.colour
    return replace(line, code=line.code.upper(), colour=colour)


def _name_resolver(spellings: Iterable[tuple[str, tuple[str, ...]]]) -> Callable[[str], str]:
    ways = list(spellings)
    exact = {name for name, _ in ways}
    proper = {key(spelling): name for name, all_ways in reversed(ways) for spelling in all_ways}

    def spell(typed: str) -> str:
        return typed if typed in exact or not key(typed) else proper.get(key(typed), typed)

    return spell


def _resolve_names(rows: Iterable[Any], resolvers: dict[str, Callable[[str], str]]) -> Iterator[Any]:
    for row in rows:
        changes = {}
        for field in resolvers.keys() & row.__struct_fields__:
            value, spell = getattr(row, field), resolvers[field]
            changes[field] = tuple(map(spell, value)) if isinstance(value, tuple) else spell(value)
        yield replace(row, **changes)
