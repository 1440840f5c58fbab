"""The numbers that the house may tune, by rules version, and the limits on any house rule.

A released version never changes, so that its games keep replaying: to tune, add the next one.
"""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from games.catalogue.mornington.rules.tokens import GOLD, ONE, Tokens

TOP_LV = 10
TURN_MINUTES = 60
WILD_STATIONS = 3
STACK_HEIGHT = 6
MOST_STACKS = 12
MOST_PLAYERS = 8
MOST_FINE = 40

CHOCOLATE = "Chocolate Bar"
HAT = "Bowler Hat"
FOOD = (CHOCOLATE, "Marmalade Sandwich", "Lukewarm Burger", "Overpriced Baguette")


class House(Struct, frozen=True, kw_only=True):
    starting_tokens: Tokens
    starting_lv: int
    income: Tokens
    """For any ride, besides the token for its zone."""
    terminus_bonus: Tokens
    fine: int
    """In Bronze."""
    lv_point: Tokens
    """For each point of an LV change after the first."""
    prices: Mapping[str, Tokens]
    """By the name of the action. An action that is not here is free, or priced by Section 4."""
    shop: Mapping[str, int]
    """In Bronze."""
    rounds: int
    czech_rounds: int
    czech_red: int
    fares_round: int
    """What the GM's form offers for Anti-MC's penalty fares."""
    hq_round: int
    """When this round ends, an HQ is drawn for any team that still lacks one."""
    heavy_lv: int
    """The top LV of a player who carries their own Flag."""
    ostrich_lead: int
    """How many hops from every player the Ostrich starts."""
    terminus_spacing: int = 0
    """A terminus that pays a player uses up, for that player, the others within this many hops."""
    flag_round: int = 0
    """The first round in which a Flag may be collected. A shunt can win at once, so waits one more."""
    rush_round: int | None = None
    """From this round, a Commuter in check has only its free rides."""
    head_start: int = 0
    """Anti-MC: a first Move earns this many Blue, times the share of the players who play later."""

    # No version has changed the rest. A table's house rules may: see `amending`.
    zone_income: Mapping[str, Tokens] = field(
        default_factory=lambda: {"1": ONE["Re"], "2": ONE["Bk"], "3": ONE["Bu"], "outer": ONE["Gr"]}
    )
    turn_minutes: int = TURN_MINUTES
    top_lv: int = TOP_LV
    stack_height: int = STACK_HEIGHT
    most_stacks: int = MOST_STACKS
    discount: int = 2
    """Anti-MC's rule 4.4.5."""
    house_prices: Mapping[str, Tokens] = {}
    """These override `prices`, and Section 4's too."""
    barred: frozenset[str] = frozenset()
    """The names of actions."""


HOUSES = {
    1: House(
        starting_tokens=Tokens(red=4, black=4, blue=4, green=4, bronze=4),
        starting_lv=2,
        income=Tokens(bronze=1),
        terminus_bonus=Tokens(bronze=GOLD),
        fine=2,
        lv_point=Tokens(black=2),
        prices={
            "Wild": Tokens(red=1),
            "Charge Tunnel": Tokens(green=2),
            "Straddle": Tokens(green=1),
            "Opening MC": Tokens(bronze=3 * GOLD),
            "Blocking": Tokens(blue=3),
            "Shunting": Tokens(red=2),
            "Claiming Stick": Tokens(blue=3),
        },
        shop=dict(zip((*FOOD, HAT), (1, 2, 4, 5, 2), strict=True)),
        rounds=60,
        czech_rounds=100,
        czech_red=8,
        fares_round=10,
        hq_round=3,
        heavy_lv=3,
        ostrich_lead=8,
    ),
}
HOUSES[2] = HOUSES[1]  # Version 2 differs only in how orders are read.
HOUSES[3] = replace(HOUSES[2], terminus_spacing=9, flag_round=4, fares_round=3, rush_round=20, head_start=6)
VERSIONS = tuple(HOUSES)
CURRENT = HOUSES[VERSIONS[-1]]
