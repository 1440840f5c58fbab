"""Our words are written for London. This gives them another network's names."""

import re
from collections.abc import Callable

from network.graph import Graph

LONDON_GOAL = "Mornington Crescent"
GOAL_SPELLINGS = ("morningtoncrescent", "mc")
"""Without spaces or capitals. From rules version 3, an order may call any network's goal by these."""
LONDON_NAMES = re.compile(
    r"(Mornington Crescent|\bMC\b)|the (?:London )?Underground(?: of 1999)?|(?<=across )London"
)


def is_london(graph: Graph) -> bool:
    return graph.goal == LONDON_GOAL


def reword(text: str, graph: Graph, quote: Callable[[str], str] = str) -> str:
    """`quote` makes a name safe to put in the text."""
    if is_london(graph):
        return text
    return LONDON_NAMES.sub(lambda found: quote(graph.goal) if found[1] else "the network", text)


def line_title(name: str) -> str:
    """A line's name within a sentence: "the Circle line" and "the Docklands Light Railway", but "Line 4"."""
    if name.lower().startswith("line "):
        return name
    return f"the {name}" if name.lower().endswith(("railway", "line")) else f"the {name} line"
