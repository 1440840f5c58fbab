"""Each network's diagram, drawn and compressed once for each process."""

import gzip
import hashlib
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from network.models import Network


class Diagram(NamedTuple):
    svg: bytes
    gzipped: bytes
    digest: str


_diagrams: dict[tuple[int, datetime], Diagram] = {}


def diagram_of(network: "Network") -> Diagram:
    # Imported late: workers and commands load the models but never draw.
    from network.diagram import render

    # With the time, since SQLite hands out an id again after a rollback.
    which = (network.pk, network.added)
    if which not in _diagrams:
        svg = render(network.graph, network.layout).encode()
        _diagrams[which] = Diagram(svg, gzip.compress(svg, mtime=0), hashlib.sha256(svg).hexdigest()[:12])
    return _diagrams[which]
