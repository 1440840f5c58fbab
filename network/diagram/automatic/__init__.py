"""Lays any network out as an octilinear diagram.

The method follows Bast, Brosi and Storandt, "Metro Maps on Octilinear Grid Graphs" (2020): contract the
plain stations, draw what is left as paths on a grid with a price on each bend, and improve it by moving a
junction at a time. Here nothing is forbidden, only dear, so there is always a drawing, and names take room.
"""

import random
from collections.abc import Callable, Mapping

from network.diagram.automatic.annealing import anneal, make_room
from network.diagram.automatic.chains import contract
from network.diagram.automatic.geography import estimate_places
from network.diagram.automatic.naming import choose_sides
from network.diagram.automatic.sketch import Sketch
from network.diagram.automatic.spacing import spread_out
from network.diagram.automatic.tracing import trace
from network.diagram.labels import crowded_names
from network.graph import Graph
from network.graph.layout import Layout

__all__ = ["crowded_names", "lay_out"]

# Until every name is clear, room is made around those that are not, and then the whole map is enlarged.
ENLARGEMENTS = (1, 1, 1, 1.1, 1.2, 1.35, 1.55, 1.8, 2.2, 2.7, 3.3, 4)
# Past this, moving the nodes covers as many names as it clears.
LAST_REARRANGED = 1.2


def lay_out(
    graph: Graph,
    places: Mapping[str, tuple[float, float]] | None = None,
    progress: Callable[[float], object] = lambda done: None,
    *,
    seed: int = 0,
) -> Layout:
    """A layout that is free of faults. The same arguments always give the same one.

    `places` has an (x, y) for any of the stations, or none. x grows to the east and y to the south, in one
    unit. `progress` is called often with the share that is done, which rises from 0 to 1.
    """
    chance = random.Random(seed)
    progress(0)
    targets = spread_out(graph, estimate_places(graph, places or {}, chance))
    sketch = Sketch(graph, contract(graph, targets), targets)
    for done in anneal(sketch, chance):
        progress(0.05 + 0.65 * done)
    tried = []
    for count, enlarged in enumerate(ENLARGEMENTS):
        progress(0.7 + 0.3 * count / len(ENLARGEMENTS))
        layout = choose_sides(graph, trace(graph, sketch, enlarged), chance)
        crowded = crowded_names(graph, layout)
        tried.append((len(crowded), layout))
        if not crowded:
            break
        if enlarged <= LAST_REARRANGED:
            make_room(sketch, crowded, chance)
    progress(1)
    return min(tried, key=lambda attempt: attempt[0])[1]
