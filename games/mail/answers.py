"""The one letter that answers a reply."""

from django.urls import reverse

from games.core import notify, reply_keys
from games.core.formats import quotation
from games.core.locking import LockedGame
from games.core.reply_keys import SeatKey
from games.engine.english import listed
from games.mail.context import ReplyContext
from games.models import Game, Seat
from games.orders.reader import Reply
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

MOST_UNREAD_SHOWN = 20


def answer(game: Game, user: User, key: SeatKey, subject: str, body: str) -> Notice:
    return Notice(
        user=user,
        kind=Notice.Kind.ANSWER,
        subject=f"{game.title}: {subject}",
        body=body,
        path=reverse("games:orders", args=[game.pk]),
        topic=game.topic,
        reply_key=str(key),
    )


def answer_to(context: ReplyContext, reply: Reply) -> Notice:
    """A reply to it answers the same turn, unless it says that that has gone and calls for the next."""
    now = LockedGame(Game.objects.get(pk=context.game.pk))
    key = SeatKey(context.key.occupant_id, context.key.ref) if reply.orders else context.key
    filed = [change.removeprefix("order ") for change in context.changes if change.startswith("order ")]
    if not filed and (context.is_late or not context.changes) and key.kind == reply_keys.TURN:
        is_ahead = now.game.turn is not None and key.ref.number > now.game.turn.number
        key = key if is_ahead else SeatKey(key.occupant_id, reply_keys.open_turn(now.game))
    if reply.unread:
        shown = [line[:200] for line in reply.unread[:MOST_UNREAD_SHOWN]]
        context.said.append(
            f"This was not taken for an order, or for anything else:\n{quotation(chr(10).join(shown))}"
        )
    context.said.append(_what_is_due(context, now, key, has_filed=bool(filed)))
    if filed:
        subject = f"receipt for turn{'s' * (len(filed) > 1)} {listed(filed)}"
    elif context.changes:
        subject = "receipt"
    else:
        subject = "your reply was refused" if context.has_fault else "how to play by mail"
    subject += ", with something to mend" if context.changes and context.has_fault else ""
    return answer(now.game, context.user, key, subject, "\n\n".join(filter(None, context.said)))


def _what_is_due(context: ReplyContext, now: LockedGame, key: SeatKey, *, has_filed: bool) -> str:
    turn, seat = now.game.turn, now.seat(context.seat.pk)
    if turn is None or key.ref.number < turn.number:
        return (
            f"Turn {key.ref.number} has now been played."
            if has_filed and key.ref.number <= now.game.turns_played
            else ""
        )
    deadline = notify.deadline_sentence(now, context.user)
    if seat.duty == Seat.Duty.AWAITED:
        return f"You have no order on file for turn {turn.number}. {deadline}"
    if seat.duty == Seat.Duty.NONE:
        is_waiting = not (context.changes or now.game.info.simultaneous or now.is_out(seat))
        return f"It is {listed(turn.to_play)} to play." if is_waiting else ""
    stands = "" if has_filed else f"Your order on file for turn {turn.number} stands. "
    early = (
        " The turn is played sooner if everyone is ready."
        if now.game.resolves_early and seat.duty == Seat.Duty.READY
        else ""
    )
    return f"{stands}{deadline}{early}"
