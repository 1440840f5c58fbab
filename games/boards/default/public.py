"""The context of a game's own parts of the public pages. A family's board defines any hooks that it needs.

Each part is a template, found by `boards.templates`:

    game.html       the body of the game's page                game_context and position_context
    picture.html    the board, on the game's, a turn's and     position_context
                    the state document's page
    position.html   a position, on a turn's page               position_context
    state.html      the body of the state document             position_context
    rules.html      the body of the rules page                 rules_context, and `info`
    head.html       styles and scripts for all of those pages  `info`
    report.html     one turn's orders and results              only `game` and `report`
    digest.html     a week of turns, for the zine              only `game` and `reports`
    standings.html  the table of players                       only `game` and `standings`

The first four also have `game`, and all but the state document `report`.
A turn's page is cached under the game's edition, so position_context must not depend on
the reader or the clock.
"""

from typing import Any

from games.core.published import PublicGame, Report
from games.engine.info import Info
from games.engine.protocol import Position
from games.models import Game


def position_context(row: Game, position: Position, report: Report | None) -> dict[str, Any]:
    """`report` is the turn that led to the position, if the page shows it."""
    rules = row.rules()
    return {"document": rules.document(rules.restore(position))}


def game_context(row: Game, game: PublicGame) -> dict[str, Any]:
    return {}


def rules_context(info: Info) -> dict[str, Any]:
    return {}
