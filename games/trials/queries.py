"""What self-play makes of a proposal: the length of games and the balance of seats."""

import math
import statistics
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from games.computers.selfplay import seats
from games.engine.registry import GAMES
from games.models import Proposal, Trial
from games.trials.runner import Played

MOST_PAIRS = 30
MOST_SECONDS = 60
"""Of processor time. The pair that is being played then is finished."""


class TrialSummary(Struct, frozen=True, kw_only=True):
    game: str
    title: str
    size: int
    status: str
    """One of "not asked", "playing" or "done"."""
    pairs: int
    margin: int
    """By how many percentage points a fair seat's two shares differ in one trial of twenty, by luck alone."""
    rows: list[tuple[str, str, str]]
    """A label, the figure without the proposal, and the figure with it."""


def games_changed_by(proposal: Proposal) -> list[str]:
    return [kind for kind in GAMES.automatic if any(line["game"] == kind for line in proposal.wording)]


def summaries(proposal: Proposal) -> list[TrialSummary]:
    trials = {trial.game: trial for trial in proposal.trials.all()}
    return [_summary(kind, trials.get(kind)) for kind in games_changed_by(proposal)]


def _summary(kind: str, trial: Trial | None) -> TrialSummary:
    info = GAMES[kind].info
    size = trial.size if trial else info.usual_size
    pairs = msgspec.convert(trial.pairs if trial else [], list[tuple[Played, Played]])
    columns = [_figures(games, size) for games in zip(*pairs, strict=True)]
    return TrialSummary(
        game=kind,
        title=info.title,
        size=size,
        status="not asked" if trial is None else "playing" if trial.due_at else "done",
        pairs=len(pairs),
        margin=round(196 * math.sqrt(2 * (size - 1) / size**2 / max(len(pairs), 1))),
        rows=[(label, columns[0][label], columns[1][label]) for label in columns[0]] if pairs else [],
    )


def _figures(games: Sequence[Played], size: int) -> dict[str, str]:
    rounds = [game.rounds for game in games]
    figures = {
        "Rounds, median": f"{statistics.median(rounds):g}",
        "Shortest to longest": f"{min(rounds)} to {max(rounds)}",
        "Drawn": f"{sum(not game.winners for game in games) / len(games):.0%}",
    }
    for seat in seats(size):
        wins = sum(1 / len(game.winners) for game in games if seat in game.winners)
        figures[f"{seat} wins"] = f"{wins / len(games):.0%}"
    return figures
