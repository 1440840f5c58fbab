"""Cottaging in public: its fixtures and its chart of scores."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from games.catalogue.cottaging.board.chart import score_chart
from games.catalogue.cottaging.rules import House, State
from games.core.published import PublicGame, Report
from games.engine.protocol import Position


@dataclass(frozen=True)
class Fixture:
    first: str
    second: str
    points: tuple[int, int] | None
    """Before fines; None until they have met."""


def position_context(game: PublicGame, position: Position) -> dict[str, Any]:
    state: State = game.rules().restore(position)
    hands = {player: state.hand(player) for player in state.sheets}
    return {
        "picture_first": True,
        "coming_turn": state.played + 1,
        "coming": _fixtures(game, state, state.played + 1) if state.turns_left else [],
        "barred": [player for player, hand in hands.items() if hand.barred],
        "plays": [(player, [str(play) for play in sheet.plays]) for player, sheet in state.sheets.items()],
    }


def game_context(game: PublicGame, reports: Iterable[Report]) -> dict[str, Any]:
    state: State = game.rules().restore(game.position)
    turns = len(state.pairings)
    totals = _running_totals(reports, state)
    return {
        "fixtures": [_fixtures(game, state, turn) for turn in range(1, turns + 1)],
        "chart": score_chart(totals, turns) if totals else None,
    }


def _fixtures(game: PublicGame, state: State, turn: int) -> list[Fixture]:
    house = House.of(game.house_in(turn))

    def points(first: str, second: str) -> tuple[int, int] | None:
        if turn > state.played:
            return None
        play, reply = (state.sheets[player].plays[turn - 1] for player in (first, second))
        return house.score(play, reply), house.score(reply, play)

    return [Fixture(first, second, points(first, second)) for first, second in state.pairings[turn - 1]]


def _running_totals(reports: Iterable[Report], state: State) -> dict[str, list[int]]:
    """Each ends at today's score: a waived fine is left out from its own turn, and any award comes last."""
    totals: dict[str, list[int]] = defaultdict(list)
    for report in reports:
        if report.number and not report.rulings:  # The game was imported as a position.
            for player, sheet in report.position["players"].items():
                totals[player].append(sheet["score"])
        for ruling in report.rulings:
            run = totals[ruling.actor]
            fines = 0 if ruling.actor in report.waived else ruling.fines
            run.append((run[-1] if run else 0) + (int(ruling.points or 0)) - fines)
    return {player: [*run[:-1], state.sheets[player].score] for player, run in totals.items()}
