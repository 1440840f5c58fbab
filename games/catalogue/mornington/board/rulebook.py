"""The tables and numbers of the rules pages, taken from the engine so that they follow any tuning."""

from collections.abc import Mapping
from typing import Any

from django.utils.html import format_html
from msgspec.structs import asdict

from games.catalogue.mornington.board.lessons import LESSONS, PLAYERS, work_through
from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.rules import Action, Game
from games.catalogue.mornington.rules import house as limits
from games.catalogue.mornington.rules.local_names import is_london
from games.core.published import PublicGame
from games.engine.info import Info
from games.engine.ranked import MOST_CHOICES
from games.engine.registry import amended, open_table
from network.queries import default_network, network_url


class Changed:
    """A value that a house rule has changed. It is marked on the page, and filters can still add to it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __str__(self) -> str:
        return format_html("<mark>{}</mark>", self.value)

    def __int__(self) -> int:
        return int(self.value)


def rules_context(info: Info) -> dict[str, Any]:
    if info.slug not in LESSONS:  # Another package's variant, which has a rules page of its own.
        return {}
    game, _, step = work_through(info.slug)
    return _numbers(game, game) | {
        "limits": limits,
        "most_choices": MOST_CHOICES,
        "network": default_network(),
        "scene": scene(game, step.state, step.events),
        "lesson": {"order": step.rulings[0].played, "events": step.events},
    }


def table_rules_context(game: PublicGame, house: Mapping[str, Any]) -> dict[str, Any]:
    """The game may not have started, so the numbers are those of two players at a table like it."""
    if not (context := rules_context(game.info)):
        return {}
    options = {key: value for key, value in game.options.items() if key not in ("teams", "house")}
    usual = open_table(game.kind, PLAYERS, options, game.rules_version, game.graph)
    own, usual = amended(usual, house).in_turn, usual.in_turn
    assert isinstance(own, Game) and isinstance(usual, Game)
    abroad = None if is_london(own.graph) else {"name": own.graph.name, "url": network_url(game.network_id)}
    return context | _numbers(own, usual) | {"is_amended": bool(house), "abroad": abroad}


def _numbers(game: Game, usual: Game) -> dict[str, Any]:
    numbers = {name: _marked(value, getattr(usual.house, name)) for name, value in asdict(game.house).items()}
    numbers["rounds"] = _marked(game.last_round, usual.last_round)
    numbers["zone_income"] = {
        zone: _marked(tokens, usual.house.zone_income[zone])
        for zone, tokens in game.house.zone_income.items()
    }
    costs = {
        action: _marked(
            action.describe_cost(game) if action in game.actions else "barred", action.describe_cost(usual)
        )
        for action in usual.actions
    }
    return {
        "house": numbers,
        "version": game.table.version,
        "graph": game.graph,
        "newcomer": game.newcomer(PLAYERS[0]),
        "actions": [_row(action) | {"cost": cost} for action, cost in costs.items()],
        "price": {action.name.replace(" ", "_"): cost for action, cost in costs.items()},
        "shop": [
            (item, _marked(price, usual.shop[item]), _use(item, price)) for item, price in game.shop.items()
        ],
    }


def _marked(value: Any, usual: Any) -> Any:
    return value if value == usual else Changed(value)


def _row(action: Action) -> dict[str, Any]:
    """A template would call the action itself."""
    fields = ("notation", "phase", "minutes", "summary", "aggressive", "source")
    return {field: getattr(action, field) for field in fields}


def _use(item: str, price: int) -> str:
    return f"Food: +{price} to a ride" if item in limits.FOOD else "Garment"
