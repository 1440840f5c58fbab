"""The one visibility filter. Pages, the API, feeds, mail and exports show what these functions give.

Each copies named fields into a frozen struct, so a new column is private until someone adds it here.
Pending orders, held press, private messages, the seed and the people behind pseudonyms have no field,
or one that stays empty until the game's rules publish it.
"""

from games.core.published.records import record
from games.core.published.summaries import PublicGame, PublicSeat, game, games, listed, seats_on_show
from games.core.published.writings import (
    LogLine,
    PublishedPress,
    Report,
    TeamMessage,
    announcements,
    as_text,
    enclosed_reports,
    log,
    press_of,
    published_press,
    reports,
    statements,
    team_channels,
)

__all__ = [
    "LogLine",
    "PublicGame",
    "PublicSeat",
    "PublishedPress",
    "Report",
    "TeamMessage",
    "announcements",
    "as_text",
    "enclosed_reports",
    "game",
    "games",
    "listed",
    "log",
    "press_of",
    "published_press",
    "record",
    "reports",
    "seats_on_show",
    "statements",
    "team_channels",
]
