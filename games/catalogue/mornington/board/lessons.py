"""The worked turn on each rules page. The engine plays it, so the page shows what would really happen."""

from dataclasses import dataclass, field
from typing import Any

from games.catalogue.mornington.rules import Game, State
from games.engine.chance import Chance
from games.engine.protocol import Position, Step
from games.engine.registry import open_table

PLAYERS = ("Ann", "Bob")
WILD = ["Debden", "Kenton", "Mudchute"]


@dataclass(frozen=True)
class Lesson:
    order: str
    """Ann's."""
    setup: Position
    options: dict[str, Any] = field(default_factory=dict)


LESSONS = {
    "mornington": Lesson(
        "[LV+1] Warren Street (VC) via Euston [Blocking Goodge Street]",
        {
            "players": {
                "Ann": {"station": "Angel", "line": "NT", "lv": 3},
                "Bob": {"station": "Leicester Square", "line": "NT", "lv": 2},
            }
        },
    ),
    "anti-mc": Lesson(
        "[LV+1] Goodge Street (NT) [Shunting Bob to Mornington Crescent]",
        {
            "players": {
                "Ann": {"station": "Charing Cross", "line": "NT", "lv": 2},
                "Bob": {"station": "Goodge Street", "line": "NT", "lv": 2},
            }
        },
    ),
    "czech": Lesson(
        "(I) [Charge Tunnel] Marble Arch (CN) [Taking Tourist]",
        {
            "players": {
                "Ann": {"pieces": {"C": "Old Street", "I": "Angel"}},
                "Bob": {"pieces": {"C": "Holland Park", "CT": "Marble Arch"}},
            }
        },
    ),
    "flag": Lesson(
        "Vauxhall (VC) [Collecting Flag (B)]",
        {
            "players": {
                "Ann": {"station": "Green Park", "line": "VC", "lv": 3, "home": "Oval"},
                "Bob": {"station": "Sloane Square", "line": "DL", "lv": 2, "home": "Victoria"},
            }
        },
        {"teams": {"Red": ["Ann"], "Blue": ["Bob"]}},
    ),
    "ostrich": Lesson(
        "[LV+1] Baker Street (JB) [Pouncing Ostrich]",
        {
            "players": {
                "Ann": {"station": "Westminster", "line": "JB", "lv": 2},
                "Bob": {"station": "Holborn", "line": "PD", "lv": 2, "luggage": ["Ostrich Stick"]},
                "Ostrich": {"station": "Baker Street", "line": "JB", "lv": 2},
            }
        },
    ),
}


def work_through(slug: str) -> tuple[Game, State, Step[State]]:
    """The game on the bundled network, the position before the lesson's turn, and that turn."""
    lesson, chance = LESSONS[slug], Chance("")
    game = open_table(slug, PLAYERS, lesson.options)
    assert isinstance(game, Game)
    before = game.set_up({"round": 4, "wild": WILD, **lesson.setup}, chance).state
    return game, before, game.resolve(before, {PLAYERS[0]: lesson.order}, chance)
