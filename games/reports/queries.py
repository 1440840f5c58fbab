"""A report's address, what followed it, and which reports decided a game."""

from django.urls import reverse

from games import computers
from games.core.formats import local_time
from games.core.page_cache import cached
from games.core.published import PublicGame, Report
from games.models import Game


def what_came_next(game: PublicGame, report: Report) -> str:
    if is_latest(report, game.turns_played):
        return what_is_due(game)
    if report.superseded:
        return f"This report was superseded. The {game.authority}’s reason: {report.correction}"
    return (
        f"The next deadline was set for {local_time(report.next_deadline)}." if report.next_deadline else ""
    )


def report_url(report: Report) -> str:
    revision = [report.revision] if report.superseded else []
    return reverse("games:report", args=[report.game_id, report.number, *revision])


def what_is_due(game: PublicGame) -> str:
    if game.turn is None:
        return "The game is over."
    if game.awaits_ruling:
        return f"Turn {game.turn.number} has closed, and awaits the GM’s ruling."
    actors = [
        actor if actor == player else f"{actor} (by {player})" for actor, player in game.to_play.items()
    ]
    due = f"To play in turn {game.turn.number}: {', '.join(actors)}."
    if game.status == Game.Status.PAUSED:
        return f"{due}\nThe game is paused."
    return f"{due}\nDeadline: {local_time(game.deadline)}." if game.deadline else due


def is_latest(report: Report, turns_played: int) -> bool:
    return not report.superseded and report.number == turns_played


def turning_points(row: Game) -> list[tuple[int, str]]:
    """The turns that decided a game that somebody has won, each with a sentence."""

    def find() -> list[tuple[int, str]]:
        rules, turns = row.rules(), row.turns.published().order_by("number")
        states = [
            (row.rules(turn.number) if row.amendments else rules).restore(turn.position or {})
            for turn in turns.only("game", "number", "position")
        ]
        return computers.turning_points(rules, states)

    return cached(f"turning-points:{row.cache_key}", find) if row.winners and row.is_installed else []
