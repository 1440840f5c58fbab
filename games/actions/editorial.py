"""What a GM says in public, and who else may say it."""

from games.actions import tell, texts
from games.actions.locking import lock_as_gm
from games.actions.refusals import Refused, Stale
from games.models import Turn, TurnRef
from games.models.press import MESSAGE_LIMIT
from nomicweb.players.models import User


def announce(game_id: int, gm: User, text: str) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        text = texts.paragraphs(text, "announcement", MESSAGE_LIMIT)
        if held.has_just_logged(text):
            return  # A double click.
        held.log(text, announcement=True)
        tell.everyone(held, tell.Kind.MESSAGE, "an announcement from the GM", text)


def annotate_report(game_id: int, gm: User, ref: TurnRef, note: str) -> None:
    """Set the GM's note on a report, or on the open turn's coming one. An empty note removes it."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        turn = held.game.turns.filter(number=ref.number, revision=ref.revision).first()
        if turn is None or turn.status == Turn.Status.SUPERSEDED:
            raise Stale(f"Turn {ref.number} has changed since you opened that page.")
        turn.note = texts.paragraphs(note, "note", MESSAGE_LIMIT, required=False)
        turn.updated_at = held.now if turn.published_at else turn.updated_at
        turn.save(update_fields=["note", "updated_at"])
        held.log(
            f"{'Wrote a note on' if turn.note else 'Removed the note from'} the {str(turn).lower()} report."
        )


def appoint_co_gm(game_id: int, gm: User, username: str) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        name = texts.line(username, "user name", 150)
        other = User.objects.filter(username__iexact=name, is_gm=True, is_active=True).first()
        if other is None:
            raise Refused(f"The site has no GM called “{name}”. Its owner can make someone a GM.")
        if held.game.gms.contains(other):
            raise Refused(f"{other.username} is already a GM of this game.")
        held.game.gms.add(other)
        held.log(f"Appointed {other.username} as co-GM.")
        tell.users(held, [other], tell.Kind.GM, "you are co-GM", f"{gm.username} has appointed you co-GM.")
