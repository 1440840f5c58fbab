"""Storing press, which is held until its report. An end-game statement is published at once."""

from dataclasses import dataclass

from games.core import markup, validation
from games.core.errors import Refused
from games.core.locking import LockedGame
from games.models import Game, Occupant, Press
from games.models.press import DATELINE_LIMIT, PRESS_LIMIT

MOST_LETTERS = 10
"""From one player for one report, or after the end."""


@dataclass(frozen=True)
class PressDraft:
    text: str
    dateline: str = ""
    anonymous: bool = False

    def cleaned(self) -> Press:
        """An unsaved row, or a refusal. Rendering can be slow, so call this before taking the lock."""
        text = validation.paragraphs(self.text, "press", PRESS_LIMIT)
        dateline = validation.line(self.dateline, "dateline", DATELINE_LIMIT, required=False)
        return Press(text=text, html=markup.render(text), dateline=dateline, anonymous=self.anonymous)


def check_press(game: Game, press: Press) -> None:
    if game.status == Game.Status.OPEN:
        raise Refused("Press can be sent once the game has started.")
    if press.anonymous and not game.anonymous_press:
        raise Refused("This game does not allow anonymous press.")


def file_press(locked: LockedGame, occupant: Occupant, press: Press, for_turn: int = 0) -> Press:
    """Hold press for the next report, or for that of a later turn."""
    game = locked.game
    check_press(game, press)
    over = game.status == Game.Status.FINISHED
    press.game, press.occupant, press.created_at = game, occupant, locked.now
    press.held_for = 0 if over else max(for_turn, locked.turn.number)
    press.published_at = locked.now if over else None
    unprinted = occupant.press.filter(turn_number=None)
    others = list(unprinted if over else unprinted.filter(held_for=press.held_for))
    for other in others:
        if (other.text, other.dateline, other.anonymous) == (press.text, press.dateline, press.anonymous):
            return other  # A double click.
    if len(others) >= MOST_LETTERS:
        raise Refused(f"The limit is {MOST_LETTERS} pieces of press from one player at a time.")
    press.save()
    locked.changed |= over
    return press
