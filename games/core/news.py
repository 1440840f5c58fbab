"""Turns in a few public words, for "your turn" and for chat channels."""

from collections.abc import Callable
from itertools import takewhile

from django.conf import settings
from django.utils.text import Truncator

from games.core import published
from games.core.locking import LockedGame
from games.engine.english import listed
from games.engine.report import plain
from games.models import Game, Turn
from games.schedule import spell_out

LONGEST_STORY = 600
MOST_TURNS = 8


def in_brief(game: Game, turn: Turn) -> str:
    """What happened, in the engine's sentences. It has no press."""
    (report,) = published.reports(game, [turn], press=())
    sentences = [event.describe() for event in report.events]
    story = " ".join(sentences or (f"{ruling.actor}: {ruling.played}." for ruling in report.rulings))
    return Truncator(plain(story)).chars(LONGEST_STORY)


def since_last_turn(game: Game, player: str) -> str:
    """A line for each turn since the player's own, or for the latest if that was theirs."""
    latest = list(game.turns.published().filter(number__gt=0).order_by("-number")[:MOST_TURNS])
    since = list(takewhile(lambda turn: player not in turn.to_play.values(), latest)) or latest[:1]
    return "\n".join(in_brief(game, turn) for turn in reversed(since))


def post(locked: LockedGame, story: str | Callable[[], str]) -> None:
    """Tell the game's chat channels, ending with who is to play."""
    game = locked.game

    def write() -> str:
        text = story if isinstance(story, str) else story()
        link = settings.SITE_URL + game.get_absolute_url()
        return "\n".join(filter(None, [f"{game.title}: {text}", _what_next(game), link]))

    if not game.is_practice:
        locked.news.append(write)


def _what_next(game: Game) -> str:
    if game.turn is None:
        return game.outcome
    if game.turn.awaits_ruling:
        return f"Turn {game.turn.number} awaits the GM’s ruling."
    who = "Everyone" if game.info.simultaneous else listed(game.turn.to_play.values())
    if game.turn.deadline is None:
        return f"{who} is to play. The game is paused."
    return f"{who} is to play, by {spell_out(game.turn.deadline, game.schedule.zone)}."
