"""The base game's actions. A variant's own are beside its rules."""

from games.catalogue.mornington.rules.actions.attacks import BLOCKING, LOOTING, SHUNTING, SHUNTING_STACK
from games.catalogue.mornington.rules.actions.items import DISCARDING, EATING, GIVING, PURCHASING, WEARING
from games.catalogue.mornington.rules.actions.movement import (
    HOME,
    LV,
    OPENING,
    STRADDLE,
    TUNNEL,
    WALKING,
    WILD,
)
from games.catalogue.mornington.rules.actions.stacks import COLLECTING, STACKING
from games.catalogue.mornington.rules.turn import Action

BASE_ACTIONS: tuple[Action, ...] = (
    *(LV, HOME, WILD, TUNNEL, STRADDLE, OPENING),
    *(EATING, PURCHASING, WEARING, DISCARDING, GIVING),
    *(WALKING, BLOCKING, SHUNTING_STACK, SHUNTING, LOOTING, COLLECTING, STACKING),
)

__all__ = [
    "BASE_ACTIONS",
    "BLOCKING",
    "COLLECTING",
    "DISCARDING",
    "EATING",
    "GIVING",
    "HOME",
    "LOOTING",
    "LV",
    "OPENING",
    "PURCHASING",
    "SHUNTING",
    "SHUNTING_STACK",
    "STACKING",
    "STRADDLE",
    "TUNNEL",
    "WALKING",
    "WEARING",
    "WILD",
]
