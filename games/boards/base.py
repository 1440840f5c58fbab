"""A game's own part of the order page. A family's board defines any hooks that it needs.

The host shows the deadline, receipts, refusals, press, messages and the button that sends. The rest is
five templates, found by `boards.templates`, which have `form_context`, `game` and all of `order_context`:

    order_head.html    styles and scripts, after those of head.html
    order_news.html    what has happened since the reader played. Shown after the end too, with no context
    order.html         above the form, so it may hold links and GET forms. Shown to a waiting player too
    order_fields.html  inside the form, whose id is "order-form". Shown only if there is a `form_context.actor`
    order_notes.html   below the form

To build an order in steps, keep the steps so far in hidden fields and read them from `form_context.draft`. A
button named `step` posts the form without sending anything, and a link to `form_context.url` with a query
string does as well. `?order=TEXT` must fill the form in, since that is how a hint arrives. These names are
the host's: do, turn, revision, receipt, ready, insist, alone, press, dateline, anonymous, message, choice,
piece_if, station_if, turns_taken, press_id, author, clear, mark_ready, take_back, gm_message, team_message.

A board that defines `order_part(request, form_context) -> HttpResponse` answers GETs of `form_context.part_url`,
for its own scripts. Only the seat's holder reaches it. The page has one query to spare for its board.
"""

from typing import Any

from django import forms
from django.http import QueryDict

from games.boards.order_form import OrderFormContext
from games.engine.protocol import ORDER_LIMIT

MOST_BUTTONS = 12
"""A longer list of legal orders is a menu."""


class OrderForm(forms.Form):
    pick = forms.ChoiceField(label="Pick an order", required=False)
    order = forms.CharField(
        label="Or write one",
        required=False,
        help_text=f"What you write counts instead of what you pick. Up to {ORDER_LIMIT:,} characters.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}),
    )

    def __init__(self, legal: list[str], text: str) -> None:
        super().__init__(initial={"pick" if text in legal else "order": text})
        choices = [(order, order) for order in legal]
        if len(legal) > MOST_BUTTONS:
            self.fields["pick"].widget = forms.Select(choices=[("", "Choose…"), *choices])
        elif legal:
            self.fields["pick"].widget = forms.RadioSelect(choices=choices)
        else:
            del self.fields["pick"]
            self.fields["order"].label, self.fields["order"].help_text = "Write your order", ""


def order_context(form_context: OrderFormContext) -> dict[str, Any]:
    """Two keys speak to the host.

    `places_send`, if true, says that order_fields.html has the button that sends. `turn_notes` has a few
    words on each turn, by number, for the list of orders sent ahead.
    """
    rules, state = form_context.rules, form_context.state
    for_now = form_context.actor and form_context.ref == form_context.game.turn
    legal = list(rules.legal(state, form_context.actor)) if form_context.actor and for_now else []
    form = OrderForm(legal, order_text(form_context.draft) or form_context.text)
    return {"document": rules.document(state), "order_form": form}


def order_text(posted: QueryDict) -> str:
    """The order that the posted fields amount to. The engine will judge it."""
    return posted.get("order", "").strip() or posted.get("pick", "")


def loses(form_context: OrderFormContext, text: str) -> bool:
    """Whether this legal order would lose the game for a waiting player, if it were their turn now."""
    return False


def fine(form_context: OrderFormContext) -> str:
    """What it costs to insist on an illegal order, to follow "you will be fined"."""
    return "as the rules provide"
