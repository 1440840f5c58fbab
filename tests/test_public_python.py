"""The Python that a released version's docs showed."""

from pkgutil import resolve_name

import pytest


@pytest.mark.parametrize(
    "name",
    [
        *(f"games.engine.protocol:{name}" for name in ("Rules", "Event", "Outcome", "Ruling", "Step")),
        *(f"games.engine.errors:{name}" for name in ("OrderError", "Unreadable", "Ambiguous", "Illegal")),
        "games.engine.info:Info",
        "games.engine.registry:register",
        "games.engine.mornington:Game",
        "games.engine.mornington:Action",
        "games.computers:choose",
        "network.graph:bundled",
        "network.graph:Graph",
        "network.diagram:render",
    ],
)
def test_it_is_still_where_it_was(name):
    assert callable(resolve_name(name))
