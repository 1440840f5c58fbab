"""Plays the "when, if, then" rules, once a turn's last action is over. So none can make an order illegal."""

from collections.abc import Iterator, Mapping
from typing import Any

from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.events import Triggered
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Turn

AT_LEAST = ("steps", "from_round")
"""Every other condition must be met exactly."""


def fire(game: BaseRules, turn: Turn) -> None:
    """What happened is settled first, so one rule's effect sets off no other."""
    moments = list(_moments(game, turn))
    for rule, sentence in game.triggers:
        for when, facts in moments:
            if when == rule["when"] and all(_holds(key, value, facts) for key, value in rule["if"].items()):
                turn.tell(Triggered(turn.me.name, _effect(game, turn, rule["then"]), sentence))


def _moments(game: BaseRules, turn: Turn) -> Iterator[tuple[str, dict[str, Any]]]:
    """An action is at the station of the Move's start or end, as it came before or after the Move."""
    start, end, ride = turn.start.me.station, turn.me.station, turn.ride
    if start is None or end is None:  # A first turn only places the piece.
        return

    def at(station: str, **facts: Any) -> dict[str, Any]:
        zone = game.graph.stations[station].zone
        return {"station": station, "zone": zone, "from_round": turn.start.round, **facts}

    if ride is None:
        yield "stay", at(start)
    elif ride.steps:
        yield "ride", at(ride.end, line=ride.line, steps=ride.steps)
    elif turn.is_own_piece:
        yield "jump", at(ride.end)
    for place, act in enumerate(turn.acts):
        early = place < turn.acts_before
        yield "action", at(ride.path[0 if early else -1] if ride else start, action=act.action.name)
    yield "turn", at(end)


def _holds(key: str, value: Any, facts: Mapping[str, Any]) -> bool:
    return bool(facts[key] >= value if key in AT_LEAST else facts[key] == value)


def _effect(game: BaseRules, turn: Turn, then: Mapping[str, Any]) -> str:
    """Bring it about, as far as the player's tokens and LV allow, and say what it came to."""
    ((effect, value),) = then.items()
    if effect == "gains":
        turn.gain(gained := Tokens.from_coins(value))
        return f"gained {gained}"
    if effect == "pays":
        turn.lose(paid := turn.me.tokens.part_of(Tokens.from_coins(value)))
        return f"paid {paid}"
    lv = turn.me.lv + (value if effect == "lv_rises" else -value)
    turn.update(lv=max(min(lv, game.top_lv(turn)), 0))
    return f"was left with an LV of {turn.me.lv}"
