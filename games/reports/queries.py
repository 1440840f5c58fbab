"""A report's address, and what followed it."""

from django.urls import reverse

from games.core.formats import local_time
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
