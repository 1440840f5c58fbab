"""The geometry of the score chart: a small panel for each player, all on one scale.

Sixteen lines in one frame could be told apart only by colour. Each panel draws one line boldly over the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 160, 96
LEFT, RIGHT, TOP, BOTTOM = 26, 154, 8, 78
LABEL_HEIGHT = 11


@dataclass(frozen=True)
class Line:
    player: str
    totals: Sequence[int]
    """After each turn."""
    points: Sequence[tuple[int, int]]

    @property
    def polyline(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


@dataclass(frozen=True)
class Chart:
    lines: Sequence[Line]
    """The leader's first."""
    zero: int
    score_ticks: Sequence[tuple[int, int]]
    """Pairs of score and y."""
    turn_ticks: Sequence[tuple[int, int]]
    """Pairs of turn and x."""

    width, height, left, right = WIDTH, HEIGHT, LEFT, RIGHT


def score_chart(totals: Mapping[str, Sequence[int]], turns: int) -> Chart:
    """From each player's running totals so far, in a game of so many turns."""
    scores = [0, *(score for run in totals.values() for score in run)]
    low, high = min(scores), max(scores)

    def x(turn: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * turn / turns)

    def y(score: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (score - low) / (high - low or 1))

    lines = [
        Line(player, run, [(x(turn), y(score)) for turn, score in enumerate([0, *run])])
        for player, run in totals.items()
    ]
    ends = [score for score in (low, high) if abs(y(score) - y(0)) >= LABEL_HEIGHT]
    return Chart(
        lines=sorted(lines, key=lambda line: -line.totals[-1]),
        zero=y(0),
        score_ticks=[(score, y(score)) for score in (0, *ends)],
        turn_ticks=[(turn, x(turn)) for turn in range(1, turns + 1, 1 if turns < 9 else 2)],
    )
