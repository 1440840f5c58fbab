"""The orders and press in a reply. Press falls with the order that it came with."""

from functools import partial

from django.db import transaction

from games.core.errors import Late, Refused, Stale, Superseded
from games.core.formats import quotation
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.english import listed
from games.mail.context import ReplyContext
from games.models import Order
from games.orders import actions as orders
from games.orders.reader import Reply
from games.schedule import in_a_later_second


def file_orders_and_press(context: ReplyContext, reply: Reply) -> None:
    """The press is stored first, since an order may play the turn."""
    said, changes = len(context.said), len(context.changes)
    with transaction.atomic():
        for draft in reply.press:
            context.attempt("Your press was not taken.", partial(_press, context, draft))
        press, context.said[said:] = context.said[said:], []
        filed = _orders(context, reply)
        if reply.press and reply.orders and not filed:
            transaction.set_rollback(True)
            del context.changes[changes:]
            press = [
                "Your press was not taken either. Send it again:",
                *(quotation(each.text) for each in reply.press),
            ]
    context.said += press


def _orders(context: ReplyContext, reply: Reply) -> bool:
    """Says whether any was filed."""
    texts = {
        number: text for number, text in reply.orders.items() if not _is_superseded(context, number, text)
    }
    if not texts:
        return False
    try:
        results = orders.submit_plan(
            context.game.pk,
            context.user,
            context.key.ref,
            texts,
            ready="not ready" not in reply.words,
            insist="insist" in reply.words,
            arrived_at=context.mail.arrived_at,
        )
    except (Late, Stale) as refusal:
        context.is_late = True
        why = (
            refusal if context.key.ref.number or not context.game.turn else "That letter called for no order."
        )
        context.refuse(f"No order was filed. {why} You wrote:\n{quotation(chr(10).join(texts.values()))}")
        return False
    for number, result in results.items():
        if isinstance(result, Refused):
            context.refuse(_not_filed(number, texts[number], str(result)))
        else:
            context.said.append(result)
            context.changes.append(f"order {number}")
    return any(isinstance(result, str) for result in results.values())


def _is_superseded(context: ReplyContext, number: int, text: str) -> bool:
    on_the_page = Order.objects.filter(
        occupant=context.key.occupant_id, turn_number=number, source=Order.Source.PLAYER
    )
    is_later = any(in_a_later_second(order.created_at, context.mail.sent_at) for order in on_the_page)
    if is_later or f"order {number}" in context.done_later:
        context.refuse(_not_filed(number, text, str(Superseded())))
        return True
    return False


def _press(context: ReplyContext, draft: PressDraft) -> str:
    press = correspondence.write_press(context.game.pk, context.user, draft)
    context.changes.append("press")
    fate = "is published" if press.published_at else f"goes with the report of turn {press.held_for}"
    how = listed(filter(None, ["unsigned" * press.anonymous, press.dateline and f"from {press.dateline}"]))
    return f"Your press{f', {how},' if how else ''} {fate}:\n{quotation(press.text)}"


def _not_filed(number: int, text: str, why: str) -> str:
    return f"Your order for turn {number} was not filed. You wrote:\n{quotation(text)}\n{why}"
