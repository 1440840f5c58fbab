"""Reads a plain list of stations and connections as a network's outline."""

from collections.abc import Iterator
from itertools import pairwise

from network.graph import Fault, NetworkError
from network.graph.adjacency import neighbours, ways_from
from network.graph.archive import Files
from network.graph.checks import LONGEST_NAME, MOST_ROWS
from network.graph.csv_file import CsvFile
from network.graph.encoding import check_encoding, decode
from network.graph.rows import Route, Row
from network.graph.spelling import key
from network.importing import naming
from network.importing.outline import MOST_LINES, Outline, Place, check_size, some

OTHER_TITLES = {
    **dict.fromkeys(("from", "station 1", "name", "station name", "stop"), "station"),
    "station 2": "to",
    "route": "line",
    "lat": "latitude",
    **dict.fromkeys(("lon", "long", "lng"), "longitude"),
}


class Entry(Row, frozen=True):
    station: str
    to: str = ""
    line: str = ""
    colour: str = ""
    latitude: float | None = None
    longitude: float | None = None


def outline_of(files: Files, encoding: str) -> Outline:
    """If any row has a `to`, those rows are the connections. Otherwise each line's stations are in order."""
    check_encoding(encoding)
    tables, notes = [], []
    for name, content in files:
        text, encoding_notes = decode(name, content, encoding)
        tables.append(CsvFile(name, text, Entry, OTHER_TITLES))
        notes += encoding_notes
    if faults := [fault for table in tables for fault in (*table.faults, *_faults(table))]:
        raise NetworkError(faults, notes)
    rows, spellings = [row for table in tables for row in table.rows], dict[str, str]()

    def spell(typed: str) -> str:
        return spellings.setdefault(key(typed), naming.tidy(typed, LONGEST_NAME))

    lines: dict[str, list[Entry]] = {}
    has_pairs, has_lines = any(row.to for row in rows), any(row.line for row in rows)
    for row in rows:
        if row.to if has_pairs else row.line or not has_lines:
            lines.setdefault(key(row.line), []).append(row)
    drafts: list[tuple[str, str, str]] = []
    tracks: list[list[Route]] = []
    for entries in lines.values():
        pairs = (
            [(row.station, row.to) for row in entries]
            if has_pairs
            else pairwise(row.station for row in entries)
        )
        hops = [Route("", (spell(one), spell(other))) for one, other in pairs if key(one) != key(other)]
        check_size(files[0][0], hops)
        for track in ([hops] if entries[0].line or not has_pairs else _as_lines(hops)) if hops else ():
            if len(tracks) == MOST_LINES:
                message = f"That is over {MOST_LINES} lines, and the limit is {MOST_ROWS['lines']}."
                raise NetworkError([Fault(files[0][0], None, message)])
            colour = next((row.colour for row in entries if row.colour), "")
            drafts.append((entries[0].line or str(len(drafts) + 1), "", colour))
            tracks.append(track)
    if not tracks:
        raise NetworkError([Fault(files[0][0], None, "No two stations are connected.")])
    made = naming.lines_for(drafts)
    routes = [
        Route(line.code, hop.stations) for line, track in zip(made, tracks, strict=True) for hop in track
    ]
    places: dict[str, Place] = {
        spell(row.station): (row.latitude, row.longitude)
        for row in rows
        if row.latitude is not None and row.longitude is not None
    }
    outline, connected = Outline(files[0][0], made, routes, places, notes=notes), neighbours(routes)
    if loose := [name for name in dict.fromkeys(spell(row.station) for row in rows) if name not in connected]:
        outline.note(f"Left out, since no row puts them on a line: {some(loose)}.")
    return outline


def _faults(table: CsvFile[Entry]) -> Iterator[Fault]:
    for place, row in enumerate(table.rows, 1):
        if not key(row.station) or (row.to and not key(row.to)):
            yield table.place(place, "A station’s name needs a letter or a digit.")
        elif key(row.station) == key(row.to):
            yield table.place(place, "A station cannot be connected to itself.")
        elif max(len(row.station), len(row.to)) > LONGEST_NAME:
            yield table.place(place, f"A station’s name can have at most {LONGEST_NAME} characters.")
        if (
            (row.latitude is None) != (row.longitude is None)
            or abs(row.latitude or 0) > 90
            or abs(row.longitude or 0) > 180
        ):
            yield table.place(
                place, "Give both a latitude (up to 90) and a longitude (up to 180), or neither."
            )


def _as_lines(hops: list[Route]) -> Iterator[list[Route]]:
    """Connections with no line are shared out, each time along the longest way that is left."""
    while hops:
        near = neighbours(hops)
        start = list(ways_from(hops[0].stations[0], near))[-1]
        before = ways_from(start, near)
        way = [list(before)[-1]]
        while way[-1] != start:
            way.append(before[way[-1]])
        yield [Route("", hop) for hop in pairwise(way)]
        used = set(map(frozenset, pairwise(way)))
        hops = [hop for hop in hops if frozenset(hop.stations) not in used]
