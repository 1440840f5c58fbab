"""Messages in a reply: to the GM, a team, the table or one player."""

from games.core.errors import Refused
from games.core.formats import quotation
from games.correspondence import actions as correspondence
from games.engine.names import find_name
from games.mail.context import ReplyContext
from games.models import Message, Seat
from games.orders.sections import CHANNELS

Channel = Message.Channel
LABELS = {"gm": Channel.TO_GM, "team": Channel.TEAM, "table": Channel.TABLE}
READERS = {Channel.TO_GM: "the GM", Channel.TEAM: "the team", Channel.TABLE: "the table"}


def send_labelled(context: ReplyContext, to: str, text: str) -> str:
    """A pseudonym such as "Team" must not draw off what was meant for that channel, nor the other way."""
    game, channel = context.game, LABELS.get(CHANNELS.get(to.lower(), ""))
    name = find_name(to, [seat.name for seat in context.locked.seats if seat != context.seat])
    if channel is None:
        return _send(context, Channel.LETTER, text, name or to)
    if not (name and game.private_letters):
        return _send(context, channel, text)
    exists = {
        Channel.TO_GM: not game.run_by_players,
        Channel.TEAM: bool(context.seat.team),
        Channel.TABLE: game.table_talk,
    }
    if exists[channel]:
        raise Refused(f"That could be {READERS[channel]} or the player {name}. Send it from your order page.")
    return _send(context, Channel.LETTER, text, name)


def send_back(context: ReplyContext, text: str) -> str:
    """Words with no label go where the message that they answer came from."""
    if context.writer().is_order(text) or (
        context.game.info.free_text and context.seat.duty == Seat.Duty.AWAITED
    ):
        raise Refused(
            "It answers a message, but could be an order. Put “Order:”, “To GM:” or the like before it."
        )
    message = context.game.messages.filter(pk=context.key.subject_id).first()
    if message is None:
        raise Refused("The message that it answers has gone.")
    if message.channel == Channel.LETTER and message.occupant.left_at:
        raise Refused("Whoever wrote to you has left that seat.")
    channel = Channel.TO_GM if message.channel == Channel.FROM_GM else Channel(message.channel)
    return _send(context, channel, text, message.occupant.seat.name)


def _send(context: ReplyContext, channel: Channel, text: str, to: str = "") -> str:
    message = correspondence.write_message(context.game.pk, context.user, channel, text, to)
    context.changes.append("letter")
    return f"This has gone to {READERS.get(channel, to)}:\n{quotation(message.text)}"
