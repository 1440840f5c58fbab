"""The base class of boards. By itself it is the plain board, which suits any game."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from games.boards.order_form import OrderFormContext
from games.core.published import PublicGame, Report
from games.engine.house import House
from games.engine.info import Info
from games.engine.protocol import ORDER_LIMIT, Position

Context = dict[str, Any]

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


class Board:
    """Gives the context of a game's own templates, which docs/adding-a-game.md lists.

    A board only reads, and is given only published structs. Public pages are cached under the game's
    edition, so their context must not depend on the reader or the clock.
    """

    fills_screen = False
    """Whether it takes the first screen of the order page, with the masthead and headings made small to suit.

    Such a board stays on the order page after the end, when `OrderFormContext.ref` is None.
    """

    def position_context(self, game: PublicGame, position: Position, report: Report | None) -> Context:
        """For any page that shows a position. `report` is the turn that led to it, if the page shows that.

        The host reads `picture_first`. If true, picture.html opens the game's page and its reports.
        """
        if not game.is_installed:
            return {}
        rules = game.rules_at(position, report.number if report else None)
        return {"document": rules.document(rules.restore(position))}

    def game_context(self, game: PublicGame, reports: Iterable[Report]) -> Context:
        """For the game's own page. The reports are read only if they are iterated."""
        return {}

    def rules_context(self, info: Info) -> Context:
        return {}

    def table_rules_context(self, game: PublicGame, house: House) -> Context:
        """For rules.html on the page of a game with house rules, which has listed them already."""
        return self.rules_context(game.info)

    def order_context(self, form_context: OrderFormContext) -> Context:
        """For the order page. The host reads two of its keys.

        `places_send`, if true, says that the board's templates have the button that sends. `turn_notes` has
        a few words on each turn, by number, for the list of orders sent ahead.
        """
        rules, state, actor = form_context.rules, form_context.state, form_context.actor
        legal = (
            list(rules.legal(state, actor)) if actor and form_context.ref == form_context.game.turn else []
        )
        form = OrderForm(legal, self.order_text(form_context.draft) or form_context.text)
        return {"document": rules.document(state), "order_form": form}

    def order_part(self, request: HttpRequest, form_context: OrderFormContext) -> HttpResponse:
        """Answers the board's scripts at `form_context.part_url`. They POST, to keep drafts out of logs."""
        raise Http404

    def order_text(self, posted: QueryDict) -> str:
        """The order that the posted fields amount to. The engine will judge it."""
        return posted.get("order", "").strip() or posted.get("pick", "")

    def loses(self, form_context: OrderFormContext, text: str) -> bool:
        """Whether this legal order would lose the game for a waiting player, if it were their turn now."""
        return False

    def fine(self, form_context: OrderFormContext) -> str:
        """What it costs to insist on an illegal order, to follow "you will be fined"."""
        return "as the rules provide"
