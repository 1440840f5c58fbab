from games.engine.registry import GAMES
from network.graph import Graph


def games_withheld(graph: Graph, **_: object) -> list[str]:
    """For a network that is being imported."""
    reasons = ((rules.info, rules.withheld_on(graph)) for rules in GAMES.values() if rules.info.on_network)
    return [f"{info.title} is not offered here. {reason}" for info, reason in reasons if reason]
