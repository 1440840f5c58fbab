"""The turns since a player's last: in a line each, and as frames to play through on the map."""

from collections.abc import Iterable

from msgspec import Struct, json

from games.catalogue.mornington.board.scene import Mark, Trail, closures, sketch
from games.catalogue.mornington.rules import Game
from games.catalogue.mornington.rules.events import BlockLifted, ChangedLV, Ended, Paid, Rode, whose
from games.core.published import PublicGame, Report
from games.engine.protocol import Event

ROUTINE = (BlockLifted, ChangedLV, Ended)
"""Book-keeping, and the result, which heads the page."""


class Frame(Struct, frozen=True):
    caption: str
    marks: tuple[Mark, ...]
    trails: tuple[Trail, ...]
    closures: tuple[Trail, ...]


def in_brief(report: Report) -> str:
    """Who went where, every payment, and anything that could decide the game."""
    return " ".join(_briefly(event) for event in report.events if not isinstance(event, ROUTINE))


def _briefly(event: Event) -> str:
    if isinstance(event, Rode):
        return f"{whose(event.player, event.piece)} rode to {event.path[-1]}."
    if isinstance(event, Paid) and event.action.startswith("[LV"):
        return f"{event.player} paid {event.tokens} to change Line Velocity."
    if isinstance(event, Paid):
        return f"{event.player} paid {event.tokens} for {event.action.strip('[]')}."
    return event.describe()


def frames(game: PublicGame, reports: Iterable[Report]) -> str:
    """What playback.js plays, as JSON."""
    return json.encode([_frame(game, report) for report in reports]).decode()


def _frame(game: PublicGame, report: Report) -> Frame:
    rules = game.rules(report.number)
    assert isinstance(rules, Game)
    return Frame(
        in_brief(report), *sketch(rules, rules.restore(report.position), report.events), closures(rules)
    )
