"""Press, which is held until the next report, and end-game statements, which are not."""

from dataclasses import dataclass

from games.actions import texts
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.refusals import Refused
from games.models import Game, Occupant, Person, Press
from games.models.press import DATELINE_LIMIT, PRESS_LIMIT
from nomicweb.players.models import User

MOST_LETTERS = 10
"""From one player for one report, or after the end."""


@dataclass(frozen=True)
class Letter:
    text: str
    dateline: str = ""
    anonymous: bool = False


def write_press(game_id: int, person: Person, letter: Letter) -> Press:
    with lock(game_id) as held:
        return file_letter(held, held.occupant_of(person), letter)


def withdraw_press(game_id: int, person: Person, press_id: int) -> None:
    with lock(game_id) as held:
        deleted, _ = held.occupant_of(person).press.held().filter(pk=press_id).delete()
        if not deleted:
            raise Refused("That press has been published or withdrawn already.")


def hide_press(game_id: int, gm: User, press_id: int, reason: str) -> None:
    """Take abusive press off the site, leaving a mark where it stood."""
    with lock_as_gm(game_id, gm) as held:
        press = held.game.press.published().filter(pk=press_id, hidden_because="").first()
        if press is None:
            raise Refused("That press is not on show.")
        press.hidden_because = texts.reason(reason)
        press.save(update_fields=["hidden_because"])
        if press.turn_number is not None:
            held.game.turns.readable().filter(number=press.turn_number).update(updated_at=held.now)
        where = "an end-game statement" if press.turn_number is None else f"press in turn {press.turn_number}"
        held.log(f"Hid {where}. Reason: {press.hidden_because}")


def file_letter(held: Held, occupant: Occupant, letter: Letter, for_turn: int = 0) -> Press:
    """Hold press for the next report, or for that of a later turn."""
    game = held.game
    if game.status == Game.Status.OPEN:
        raise Refused("Press can be sent once the game has started.")
    if letter.anonymous and not game.anonymous_press:
        raise Refused("The GM does not allow anonymous press in this game.")
    over = game.status == Game.Status.FINISHED
    press = Press(
        game=game,
        occupant=occupant,
        text=texts.paragraphs(letter.text, "press", PRESS_LIMIT),
        dateline=texts.line(letter.dateline, "dateline", DATELINE_LIMIT, required=False),
        anonymous=letter.anonymous,
        held_for=0 if over else max(for_turn, held.turn.number),
        created_at=held.now,
        published_at=held.now if over else None,
    )
    unprinted = occupant.press.filter(turn_number=None)
    others = list(unprinted if over else unprinted.filter(held_for=press.held_for))
    for other in others:
        if (other.text, other.dateline, other.anonymous) == (press.text, press.dateline, press.anonymous):
            return other  # A double click.
    if len(others) >= MOST_LETTERS:
        raise Refused(f"The limit is {MOST_LETTERS} pieces of press from one player at a time.")
    press.save()
    held.changed |= over
    return press
