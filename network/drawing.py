"""A network's diagram as it is served."""

import gzip
import hashlib
from typing import NamedTuple

from network.graph import Graph
from network.graph.layout import Layout


class Diagram(NamedTuple):
    svg: bytes
    gzipped: bytes
    digest: str


def draw(graph: Graph, layout: Layout) -> Diagram:
    # Imported late: workers and commands load the models but never draw.
    from network.diagram import render

    svg = render(graph, layout).encode()
    return Diagram(svg, gzip.compress(svg, mtime=0), hashlib.sha256(svg).hexdigest()[:12])
