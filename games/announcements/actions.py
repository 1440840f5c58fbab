"""Making an announcement, and writing a note on a report."""

from games.core import notify, validation
from games.core.errors import Stale
from games.core.locking import lock_as_gm
from games.models import Turn, TurnRef
from games.models.press import MESSAGE_LIMIT
from nomicweb.players.models import User


def announce(game_id: int, gm: User, text: str) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        text = validation.paragraphs(text, "announcement", MESSAGE_LIMIT)
        if locked.has_just_logged(text):
            return  # A double click.
        locked.log(text, announcement=True)
        notify.everyone(locked, notify.Kind.MESSAGE, "an announcement from the GM", text)


def annotate_report(game_id: int, gm: User, ref: TurnRef, note: str) -> None:
    """Set the GM's note on a report, or on the open turn's coming one. An empty note removes it."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        turn = locked.game.turns.filter(number=ref.number, revision=ref.revision).first()
        if turn is None or turn.status == Turn.Status.SUPERSEDED:
            raise Stale(f"Turn {ref.number} has changed since you opened that page.")
        turn.note = validation.paragraphs(note, "note", MESSAGE_LIMIT, required=False)
        turn.updated_at = locked.now if turn.published_at else turn.updated_at
        turn.save(update_fields=["note", "updated_at"])
        locked.log(
            f"{'Wrote a note on' if turn.note else 'Removed the note from'} the {str(turn).lower()} report."
        )
