"""The Mornington games in public: a position on the diagram, and the rest of the Game State Document."""

from typing import Any

from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.rules import Game as Rules
from games.core.published import PublicGame, Report
from games.engine.protocol import Position


def position_context(game: PublicGame, position: Position, report: Report | None) -> dict[str, Any]:
    rules = game.rules()
    assert isinstance(rules, Rules)
    state = rules.restore(position)
    return {
        "network": game.network,
        "scene": scene(rules, state, report.events if report else ()),
        "can_be_played": not state.outcome,
        "round": min(state.round, rules.last_round),
        "last_round": rules.last_round,
        "goal": rules.graph.goal,
        "goal_is_open": state.mc_open,
        "sections": [(heading, entries) for heading, entries in rules.sections(state).items() if entries],
    }
