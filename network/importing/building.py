"""From whatever was brought to a checked network with its diagram."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from network.graph import Fault, Graph, NetworkError
from network.graph.adjacency import neighbours
from network.graph.archive import Files, read_path
from network.graph.checks import faults_in
from network.graph.encoding import DEFAULT_ENCODING
from network.graph.files import is_full_set, read_files
from network.graph.layout import Layout
from network.graph.rows import NetworkData, Station
from network.importing import deriving, gtfs, mending, plain_list
from network.importing.outline import Outline, Progress, check_size, offset, some


@dataclass(frozen=True)
class Choices:
    """For a feed or a plain list. A full set of files has its own name and goal."""

    name: str = ""
    goal: str = ""
    routes: Sequence[str] = ()
    encoding: str = ""


class Built(NamedTuple):
    data: NetworkData
    layout: Layout
    notes: list[Fault]


def build(source: Path, choices: Choices, progress: Progress) -> Built:
    """Raises NetworkError with every fault."""
    if gtfs.is_feed(source):
        _require_name(choices)
        feed = gtfs.Feed(source, choices.encoding)
        return _from_outline(
            gtfs.outline_of(feed, gtfs.routes_in(feed), choices.routes, progress), choices, progress
        )
    files, encoding = read_path(source), choices.encoding or DEFAULT_ENCODING
    if is_full_set(files):
        return from_full_set(files, encoding, progress)
    outline = plain_list.outline_of(files, encoding)
    _require_name(choices)
    return _from_outline(outline, choices, progress)


def from_full_set(files: Files, encoding: str, progress: Progress = lambda *_: None) -> Built:
    data, layout, notes = read_files(files, encoding)
    return Built(data, layout if layout.positions else _draw(data, {}, progress, notes), notes)


def _draw(
    data: NetworkData, places: dict[str, tuple[float, float]], progress: Progress, notes: list[Fault]
) -> Layout:
    from network.diagram.automatic import crowded_names, lay_out  # Imported late: most processes never draw.

    graph = Graph(data)
    layout = lay_out(graph, places, partial(progress, "Drawing the map"))
    if crowded := crowded_names(graph, layout):
        notes.append(
            Fault("The diagram", None, f"No clear place was found for these names: {some(crowded)}.")
        )
    return layout


def _require_name(choices: Choices) -> None:
    if not choices.name.strip():
        raise NetworkError([Fault("The name", None, "A feed or a plain list needs a name for its network.")])


def _from_outline(outline: Outline, choices: Choices, progress: Progress) -> Built:
    check_size(outline.source, outline.routes)
    mending.join_the_pieces(outline)
    check_size(outline.source, outline.routes)
    mending.run_through(outline)
    names = list(neighbours(outline.routes))
    bare = NetworkData(
        " ".join(choices.name.split()),
        names[0],
        names[0],
        tuple(Station(name, (1,), 0) for name in names),
        tuple(outline.lines),
        tuple(outline.routes),
        tuple(outline.walkways),
    )
    if faults := faults_in(bare):
        # The tables were made by us, so their rows would mean nothing to the reader.
        raise NetworkError((Fault("The network", None, fault.message) for fault in faults), outline.notes)
    data = deriving.fill_in(bare, outline, choices.goal)
    known = {name: outline.places[name] for name in names if name in outline.places}
    places = {name: offset(next(iter(known.values())), place) for name, place in known.items()}
    layout = _draw(data, places, progress, outline.notes)
    return Built(deriving.with_starts(data, layout), layout, outline.notes)
