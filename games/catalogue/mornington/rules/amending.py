"""What house rules may change in the Mornington games, and the numbers that a table's `house` makes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from games.catalogue.mornington.rules.house import (
    MOST_FINE,
    MOST_STACKS,
    STACK_HEIGHT,
    TOP_LV,
    House,
)
from games.catalogue.mornington.rules.local_names import line_title, reword
from games.catalogue.mornington.rules.tokens import COLOURS, FREE, Tokens
from games.catalogue.mornington.rules.turn import Action
from games.engine.house import Trigger
from games.engine.setting import Setting
from network.graph import Graph

MOST_TOKENS = 30
"""Of each kind, in any one amount."""
MOST_CLOSED = 40
ZONES = {"1": "in zone 1", "2": "in zone 2", "3": "in zone 3", "outer": "beyond zone 3"}

AMOUNTS = {
    "income": ("Income", "A ride earns {}, besides the token for its zone"),
    "terminus_bonus": ("Income", "Setting off from a terminus earns {}"),
    "lv_point": ("Prices", "Each point of an LV change after the first costs {}"),
    "starting_tokens": ("The start", "Each player starts with {}"),
}
"""Fields of `House`, each with its heading and wording."""
NUMBERS = {
    "fine": ("Limits and fines", "The fine for a missed or illegal turn is {} Bronze", 0, MOST_FINE),
    "starting_lv": ("The start", "Each player starts with an LV of {}", 0, TOP_LV),
    "terminus_spacing": ("Income", "A terminus that pays uses up the others within {} hops", 0, 30),
    # A Taking by Charge Tunnel, like collecting a Flag, needs 40.
    "turn_minutes": ("Limits and fines", "A turn's actions may take {} minutes", 40, 240),
    # These three can only fall, so that every position stays valid if the rule is repealed.
    "top_lv": ("Limits and fines", "The top LV is {}", 1, TOP_LV),
    "stack_height": ("Limits and fines", "A Token Stack may be {} high", 1, STACK_HEIGHT),
    "most_stacks": ("Limits and fines", "The most Token Stacks on the map is {}", 0, MOST_STACKS),
    "discount": ("Prices", "The discount on an aggressive action is {}, in tokens", 0, 10),
    "head_start": ("The start", "The head start for playing early is up to {} Blue", 0, MOST_TOKENS),
    "czech_red": ("The start", "Whatever else they have, each player starts with {} Red", 0, MOST_TOKENS),
    "rush_round": ("Limits and fines", "Rush hour begins in round {}", 1, 1000),
    "hq_round": ("The start", "A team with no HQ has one drawn at the end of round {}", 1, 20),
    "flag_round": ("Limits and fines", "A Flag can be collected from round {}", 0, 50),
    "heavy_lv": ("Limits and fines", "A player who carries their own Flag has a top LV of {}", 1, TOP_LV),
    "ostrich_lead": ("The start", "The Ostrich's lead at the start is {}, in hops", 1, 20),
}
"""The same, with bounds. A game lists those that it has as `numbers`."""
OPTIONS = {
    "rounds": ("The round limit is {}", 1),
    "penalty_fares": ("Penalty fares begin in round {}, where 0 is never", 0),
}
"""A GM's options that a house rule can override, each with its wording and least value."""

EFFECTS = (
    Setting("pays", "the player pays {}", most=MOST_TOKENS, tokens=COLOURS),
    Setting("gains", "the player gains {}", most=MOST_TOKENS, tokens=COLOURS),
    Setting("lv_rises", "the player's LV rises by {}", least=1, most=TOP_LV),
    Setting("lv_falls", "the player's LV falls by {}", least=1, most=TOP_LV),
)


def settings(house: House, numbers: Iterable[str], options: Mapping[str, Any]) -> Iterator[Setting]:
    for key, (group, wording) in AMOUNTS.items():
        yield _amount(key, wording, getattr(house, key), group)
    for zone, where in ZONES.items():
        yield _amount(
            f"zone_income/{zone}", f"A ride that ends {where} earns {{}}", house.zone_income[zone], "Income"
        )
    for key in numbers:
        group, wording, least, most = NUMBERS[key]
        if (default := getattr(house, key)) is not None:
            yield Setting(key, wording, default, least, most, group=group)
    for key, (wording, least) in OPTIONS.items():
        if key in options:
            yield Setting(key, wording, options[key] or 0, least, 1000, group="Limits and fines")


def prices(
    graph: Graph, house: House, actions: Sequence[Action], shop: Mapping[str, int], discounted: bool
) -> Iterator[Setting]:
    for action in {action.name: action for action in actions if action.has_list_price}.values():
        note = ", before the discount" if discounted and action.aggressive else ""
        usual = action.cost or house.prices.get(action.name, FREE)
        yield _amount(
            f"prices/{action.name}", f"{reword(action.title, graph)} costs {{}}{note}", usual, "Prices"
        )
    for item, bronze in shop.items():
        yield Setting(
            f"shop/{item}", f"The price of the {item} is {{}} Bronze", bronze, most=40, group="Shops"
        )


def bans(graph: Graph, actions: Sequence[Action]) -> tuple[Setting, ...]:
    names = {action.name: reword(action.title, graph) for action in actions if not action.essential}
    return (
        Setting("barred", "No {}", choices=names, group="Bar an action"),
        _station("closed", "{} is closed", graph, "Close a station"),
        _line("closed_lines", "{} is closed", graph, "Close a line"),
    )


def triggers(graph: Graph, actions: Sequence[Action]) -> tuple[Trigger, ...]:
    """`refereeing.triggers` tests each condition by its key."""
    outermost = max(station.zone for station in graph.stations.values())
    zone = Setting("zone", "it is in zone {}", least=1, most=outermost)
    station, line = _station("station", "it is at {}", graph), _line("line", "it is on {}", graph)
    late = Setting("from_round", "it is in round {} or later", least=1, most=1000)
    steps = Setting("steps", "it took {} or more", least=1, most=TOP_LV, unit="step")
    action = Setting(
        "action", "it is {}", choices={action.name: reword(action.title, graph) for action in actions}
    )
    return (
        Trigger("ride", "a ride ends", (zone, line, station, steps, late)),
        Trigger("jump", "a Special Move ends", (zone, station, late)),
        Trigger("stay", "a player Passes or Farkles", (zone, station, late)),
        Trigger("action", "an action is played", (action, zone, station, late)),
        Trigger("turn", "a turn ends", (zone, station, late)),
    )


def with_house_rules(usual: House, house: Mapping[str, Any]) -> House:
    """`house` has been checked."""
    if not house:
        return usual
    changes = {key: Tokens.from_coins(house[key]) for key in AMOUNTS if key in house}
    changes |= {key: house[key] for key in NUMBERS if key in house}
    return replace(
        usual,
        **changes,
        zone_income={**usual.zone_income, **_amounts(house.get("zone_income", {}))},
        house_prices=_amounts(house.get("prices", {})),
        shop={**usual.shop, **house.get("shop", {})},
        barred=frozenset(house.get("barred", ())),
    )


def _amounts(written: Mapping[str, Mapping[str, int]]) -> dict[str, Tokens]:
    return {name: Tokens.from_coins(coins) for name, coins in written.items()}


def _amount(key: str, wording: str, default: Tokens, group: str) -> Setting:
    coins = {code: number for code, number in default.coins.items() if number}
    return Setting(key, wording, coins, most=MOST_TOKENS, tokens=COLOURS, group=group)


def _station(key: str, wording: str, graph: Graph, group: str = "") -> Setting:
    names = {name: name for name in graph.stations}
    return Setting(key, wording, most=MOST_CLOSED, choices=names, group=group, find=graph.find_station)


def _line(key: str, wording: str, graph: Graph, group: str = "") -> Setting:
    names = {code: line_title(line.name) for code, line in graph.lines.items()}
    return Setting(key, wording, most=MOST_CLOSED, choices=names, group=group, find=graph.find_line)
