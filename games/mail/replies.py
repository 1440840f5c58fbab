"""Acting on a player's reply, through the order page's own actions. Each part stands or falls alone."""

from functools import partial

from games.core import reply_keys
from games.core.errors import Busy, Refused
from games.mail import actions, slips
from games.mail.answers import answer_to
from games.mail.context import ReplyContext
from games.mail.lists import save_list
from games.mail.messages import send_back, send_labelled
from games.mail.orders import file_orders_and_press
from games.mail.votes import cast_vote
from games.orders.reader import Reply, read_reply
from nomicweb.inbound.handlers import Result
from nomicweb.inbound.models import IncomingMail

MOST_LETTERS = 10
STOP = {"stop", "unsubscribe"}
NOTHING = (
    "Nothing in your reply could be acted on. Write above the letter that you quote, since quoted text and "
    "attachments are never read."
)


def act_on(context: ReplyContext, words: str) -> Result:
    reply = Reply()
    try:
        is_turn = context.key.kind == reply_keys.TURN
        reply = read_reply(words, context.writer(), context.key.ref.number, plain_is_order=is_turn)
        _act(context, reply)
    except Busy:
        raise
    except Refused as refusal:
        context.refuse(str(refusal))
    if reply.words & STOP and context.user.postal_address:
        return _stop(context, reply)
    overtaken = IncomingMail.Reason.OVERTAKEN if context.is_late and _came_in_time(context) else None
    return Result(answer_to(context, reply), context.changes, overtaken)


def _act(context: ReplyContext, reply: Reply) -> None:
    if reply.is_empty:
        context.refuse(NOTHING)
    if len(reply.letters) > MOST_LETTERS:
        raise Refused(f"A reply may hold {MOST_LETTERS} letters, so nothing in this one was acted on.")
    if reply.plain and context.key.kind == reply_keys.BALLOT:
        first, _, rest = reply.plain.partition("\n")
        reply.votes.append(first)
        reply.unread += filter(None, rest.splitlines())
    elif reply.plain:
        context.attempt("Your reply was not sent on.", partial(send_back, context, reply.plain))
    if reply.choices is not None:
        context.attempt("Your list was not saved.", partial(save_list, context, reply, reply.choices))
    file_orders_and_press(context, reply)
    for to, text in reply.letters:
        context.attempt(f"Your letter to {to} was not sent.", partial(send_labelled, context, to, text))
    for vote in reply.votes:
        context.attempt("Your vote was not counted.", partial(cast_vote, context, vote))
    if reply.words & STOP and not context.user.postal_address:
        context.said.append("Your account’s settings turn each kind of mail on or off.")
    if "help" in reply.words:
        context.said.append(slips.help_for(context.game))


def _stop(context: ReplyContext, reply: Reply) -> Result:
    """Whatever else the reply held gets one last answer, which cannot be replied to."""
    actions.stop_letters(context.user)
    if not context.said:
        return Result(changes=["stop"])
    context.said.append("You will be sent no more letters, and from now on play through the GM.")
    last = answer_to(context, reply)
    last.address, last.reply_key, last.path = context.user.postal_address, "", ""
    return Result(last, [*context.changes, "stop"])


def _came_in_time(context: ReplyContext) -> bool:
    number, revision = context.key.ref
    turn = context.game.turns.filter(number=number, revision=revision).first()
    if turn is None or turn.actor_of(context.seat.name) is None:
        return False
    deadline, ended = turn.closed_at or turn.deadline, turn.closed_at or turn.published_at
    return bool(deadline and ended and context.mail.arrived_at <= deadline <= ended)
