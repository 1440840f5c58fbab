"""Whole games between computer players, watched for faults."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from games.computers.strategies import at_random, choose
from games.engine.chance import Chance
from games.engine.declaration import Computer
from games.engine.info import Info
from games.engine.protocol import Rules, Ruling, Step
from games.engine.registry import open_table
from network.graph import bundled

Clock = Callable[[], float]
ACTION = re.compile(
    r"\[(?:\w+ (?=Token on))?(Charge Tunnel|Collecting \w+|Opening MC|Run Run Run|[A-Za-z]+)[^]]*\]"
)


@dataclass(frozen=True)
class Trial:
    """What a run of games has in common."""

    game: str
    size: int
    options: Mapping[str, Any]
    seed: str
    strength: str = "middle"
    against: str | None = None
    """The strength of the other sides, in games of one side against the rest. None is at random."""
    network: str | None = None
    """A bundled network's name."""

    def open_table(self) -> Rules[Any]:
        graph = bundled(self.network) if self.network else None
        return open_table(self.game, seats(self.size), self.options, graph=graph)


@dataclass
class Result:
    number: int
    computers: tuple[str, ...]
    """Those who played at the trial's strength."""
    winners: tuple[str, ...] = ()
    rounds: int = 0
    groups: dict[str, Mapping[str, str]] = field(default_factory=dict)
    """For "seat", and "team" and "quadrant" where the game has them, which one each player had."""
    actions: Counter[str] = field(default_factory=Counter)
    first_out: int | None = None
    """The round in which a player first went out."""
    termini: dict[str, list[str]] = field(default_factory=dict)
    """Those that paid each player, in order."""
    slowest: float = 0
    """The longest that a computer thought about one order, in seconds."""
    illegal: list[str] = field(default_factory=list)
    stuck: int = 0
    """Positions where no legal order was found."""
    crash: str | None = None


def seats(size: int) -> list[str]:
    return [f"Seat {number}" for number in range(1, size + 1)]


def sides(rules: Rules[Any]) -> list[tuple[str, ...]]:
    """The players who win together."""
    teams = rules.table.options.get("teams") or {player: [player] for player in rules.table.players}
    return [tuple(members) for members in teams.values()]


def play(trial: Trial, number: int, one_side: bool, clock: Clock) -> Result:
    """Play one game of the trial. With `one_side`, its strength takes each side in turn."""
    rules = trial.open_table()
    choices = sides(rules)
    result = Result(number, choices[(number - 1) % len(choices)] if one_side else rules.table.players)
    try:
        _play_out(rules, trial, result, clock)
    except Exception as error:  # Crashes are among the things counted, and one must not lose the other games.
        result.crash = repr(error)
    return result


def _play_out(rules: Rules[Any], trial: Trial, result: Result, clock: Clock) -> None:
    seed = f"{trial.seed}/{result.number}"
    chance = Chance(seed)
    state = rules.set_up({}, chance).state
    result.groups = _groups(rules, state)
    for turn in range(rules.in_turn.most_turns(len(rules.table.players), rules.table.options)):
        result.rounds = rules.round(state)
        orders = {}
        for actor, writer in rules.to_play(state).items():
            strategy = _strategy(trial.strength if writer in result.computers else trial.against)
            started = clock()
            orders[actor] = strategy(rules, state, actor, Chance(f"{seed}/{turn}/{actor}"))
            result.slowest = max(result.slowest, clock() - started)
        step = rules.resolve(state, orders, chance)
        for ruling in step.rulings:
            _note(rules, state, ruling, result)
        _note_progress(rules, step, result)
        state = step.state
        if outcome := rules.outcome(state):
            result.winners = outcome.winners
            return
    raise RuntimeError("The game outlasted its most turns.")


def _strategy(strength: str | None) -> Computer:
    return partial(choose, strength=strength) if strength else at_random


def _groups(rules: Rules[Any], state: Any) -> dict[str, Mapping[str, str]]:
    teams = rules.table.options.get("teams") or {}
    groups = {
        "seat": {player: player for player in rules.table.players},
        "team": {player: colour for colour, members in teams.items() for player in members},
        "quadrant": rules.position(state).get("quadrants"),
    }
    return {kind: group for kind, group in groups.items() if group}


def _note(rules: Rules[Any], state: Any, ruling: Ruling, result: Result) -> None:
    result.actions.update(actions(rules.info, ruling.played))
    if ruling.ruling != "accepted":
        result.illegal.append(f"round {result.rounds}, {ruling.actor}: {ruling.ordered}. {ruling.reason}")
        result.stuck += not rules.legal(state, ruling.actor)


def _note_progress(rules: Rules[Any], step: Step[Any], result: Result) -> None:
    if result.first_out is None and any(row.out for row in rules.standings(step.state).rows):
        result.first_out = result.rounds
    for event in step.events:
        if terminus := getattr(event, "terminus", None):
            result.termini.setdefault(step.rulings[0].actor, []).append(terminus)


def actions(info: Info, played: str) -> list[str]:
    """The names of the things that an order in standard notation does."""
    if not info.on_network:
        return played.split(" + ")
    move = re.fullmatch(r"(?:\(\w+\) )?(Pass|Farkle)", ACTION.sub("", played).strip())
    return [move[1] if move else "Move", *ACTION.findall(played)]
