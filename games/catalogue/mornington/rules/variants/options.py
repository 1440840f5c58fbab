"""What the five games say about themselves in common."""

from typing import Any

from games.catalogue.mornington.rules.house import CURRENT, MOST_PLAYERS, VERSIONS
from games.engine.info import PACE, Info, Option

SECTION_4 = "The Mornington Nomic Team, 1997-9 (Section 4), on a base game by the house"

NMR = Option(
    key="nmr",
    label="Missed turns",
    help="What is played, besides the fine, for a player who sends no legal order.",
    default="random",
    choices=(("random", "A Move drawn at random"), ("pass", "A Pass, where that is legal")),
)


def describe(*, rounds: int = CURRENT.rounds, extra: tuple[Option, ...] = (), **own: Any) -> Info:
    limit = Option(
        key="rounds", label="Round limit", help="A game undecided after this is a draw.", default=rounds
    )
    shared: dict[str, Any] = {
        "credit": SECTION_4,
        "family": "mornington",
        "sizes": tuple(range(2, MOST_PLAYERS + 1)),
        "usual_size": 4,
        "simultaneous": False,
        "turn_hours": 48,
        "versions": VERSIONS,
        "options": (PACE, NMR, limit, *extra),
        "teams": "optional",
        "on_network": True,
        # An order could not tell a player of this name from a Token Stack.
        "reserved_names": ("Stack", "Token Stack"),
    }
    return Info(**(shared | own))
