"""A ranked list in a reply."""

from games.core.errors import Refused, Stale, Superseded
from games.engine.errors import OrderError
from games.engine.ranked import MOST_CHOICES, Choice, pick, read_line
from games.mail.context import ReplyContext
from games.orders.queries import read_order
from games.orders.reader import Reply
from games.waiting_orders import actions as waiting_orders


def save_list(context: ReplyContext, reply: Reply, lines: list[str]) -> str:
    locked, name, actor = context.locked, context.seat.name, context.locked.turn.actor_of(context.seat.name)
    if context.game.info.simultaneous:
        raise Refused("This game takes one order for each turn.")
    if "list" in context.done_later:
        raise Superseded
    try:
        choices = [read_line(locked.rules, locked.state, line) for line in lines[: MOST_CHOICES + 1]]
    except OrderError as error:
        raise Refused(error.message) from error
    if actor and choices and context.key.ref == locked.turn.ref:
        text, _, faults = pick(locked.rules, locked.state, actor, choices)
        if not text or context.key.ref.number in reply.orders:
            raise Refused("\n".join(["It is your turn, so send one order.", *faults]))
        reply.orders[context.key.ref.number] = text
        return "\n".join(["It is your turn, so the first of your list that applies is your order.", *faults])
    since = context.game.turns.published().filter(number__gte=max(context.key.ref.number, 1))
    if actor == name or any(name in to_play for to_play in since.values_list("to_play", flat=True)):
        context.is_late = True
        raise Stale("Your turn has come since that letter was written.")
    assert context.seat.occupant is not None
    waiting_orders.save_waiting_orders(context.game.pk, context.user, context.seat.occupant.turns, choices)
    context.changes.append("list")
    if not choices:
        return "Your list is withdrawn."
    rows = (f"{place}. {_checked(context, each)}" for place, each in enumerate(choices, 1))
    return "\n".join(["When your turn comes, the first of these that applies and is legal is played:", *rows])


def _checked(context: ReplyContext, choice: Choice) -> str:
    writer = context.writer()
    reading = read_order(context.locked.rules, writer.state, writer.actor, choice.text)
    condition = f", if {choice.piece} is at {choice.station}" if choice.piece else ""
    if isinstance(reading, OrderError):
        return f"{choice.text}{condition}. As things stand it would be passed over: {reading}"
    return f"{reading}{condition}"
