"""The tables and numbers of the rules pages, taken from the engine so that they follow any tuning."""

from typing import Any

from games.catalogue.mornington.board.lessons import LESSONS, PLAYERS, work_through
from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.rules import Action, Game, house
from games.engine.info import Info
from games.engine.ranked import MOST_CHOICES
from network.queries import default_network


def rules_context(info: Info) -> dict[str, Any]:
    if info.slug not in LESSONS:  # Another package's variant, which has a rules page of its own.
        return {}
    game, _, step = work_through(info.slug)
    return {
        "house": game.house,
        "version": game.table.version,
        "limits": house,
        "most_choices": MOST_CHOICES,
        "graph": game.graph,
        "newcomer": game.newcomer(PLAYERS[0]),
        "actions": [_row(game, action) for action in game.actions],
        "price": {action.name.replace(" ", "_"): action.describe_cost(game) for action in game.actions},
        "shop": _shop(game),
        "network": default_network(),
        "scene": scene(game, step.state, step.events),
        "lesson": {"order": step.rulings[0].played, "events": step.events},
    }


def _row(game: Game, action: Action) -> dict[str, Any]:
    """A template would call the action itself."""
    fields = ("notation", "phase", "minutes", "summary", "aggressive", "source")
    return {field: getattr(action, field) for field in fields} | {"cost": action.describe_cost(game)}


def _shop(game: Game) -> list[tuple[str, int, str]]:
    def use(item: str, price: int) -> str:
        return f"Food: +{price} to a ride" if item in house.FOOD else "Garment"

    return [(item, price, use(item, price)) for item, price in game.shop.items()]
