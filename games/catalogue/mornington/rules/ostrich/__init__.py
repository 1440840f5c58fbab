"""Hunt the Ostrich (4.3)."""

from games.catalogue.mornington.rules.ostrich.hunt import (
    CLAIMING,
    GIVING_STICK,
    KNEECAPS,
    OSTRICH,
    PECKING,
    POUNCING,
    RUNNING,
    STICK,
    holder,
)
from games.catalogue.mornington.rules.ostrich.rules import HuntTheOstrich

__all__ = [
    "CLAIMING",
    "GIVING_STICK",
    "KNEECAPS",
    "OSTRICH",
    "PECKING",
    "POUNCING",
    "RUNNING",
    "STICK",
    "HuntTheOstrich",
    "holder",
]
