"""The Mornington games in public: a position on the diagram, and the rest of the Game State Document."""

from typing import Any

from games.catalogue.mornington.board.advice import countdown
from games.catalogue.mornington.board.dangers import dangers
from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.board.strips import strips
from games.catalogue.mornington.rules import Game as Rules
from games.core.page_cache import cached
from games.core.published import PublicGame, Report
from games.engine.protocol import Position


def position_context(game: PublicGame, position: Position, report: Report | None) -> dict[str, Any]:
    rules = game.rules_at(position, report.number if report else None)
    assert isinstance(rules, Rules)
    state, is_over = rules.restore(position), not game.turn and position == game.position

    def picture() -> dict[str, Any]:
        return {
            "scene": scene(rules, state, report.events if report else ()),
            "strips": strips(rules, state, dangers(rules, state), is_over=is_over),
            "countdown": countdown(rules, state),
        }

    shown = f"{report.number}.{report.revision}" if report else "now"
    return {
        "picture_first": True,
        "network": game.network,
        **cached(f"picture:{game.cache_key}:{shown}", picture),
        "can_be_played": not state.outcome,
        "round": min(state.round, rules.last_round),
        "last_round": rules.last_round,
        "goal": rules.graph.goal,
        "goal_is_open": state.mc_open,
        "sections": [(heading, entries) for heading, entries in rules.sections(state).items() if entries],
    }
