"""The one visibility filter. Pages, the API, feeds, mail and exports show what these functions give.

Each copies named fields into a frozen struct, so a new column is private until someone adds it here.
Pending orders, held press, private messages, the seed and the people behind pseudonyms have no field,
or one that stays empty until the game's rules publish it.
"""

from games.published.records import record
from games.published.summaries import PublicGame, PublicSeat, game, games, listed, seats_on_show
from games.published.writings import (
    Letter,
    LogLine,
    Report,
    TeamMessage,
    announcements,
    as_text,
    enclosed_reports,
    letters,
    log,
    reports,
    statements,
    team_channels,
)

__all__ = [
    "Letter",
    "LogLine",
    "PublicGame",
    "PublicSeat",
    "Report",
    "TeamMessage",
    "announcements",
    "as_text",
    "enclosed_reports",
    "game",
    "games",
    "letters",
    "listed",
    "log",
    "record",
    "reports",
    "seats_on_show",
    "statements",
    "team_channels",
]
