"""GM commands that enter orders which came by post."""

import hashlib
from collections.abc import Collection

from django import forms
from django.template.defaultfilters import pluralize

from games.core.errors import Refused, Stale
from games.core.gm.command import TurnCommand, choice_field, insist_field
from games.core.gm.game_view import GMGameView
from games.core.responses import key_of
from games.engine.english import listed
from games.models import Seat
from games.orders import actions
from games.orders.batch.line import Line
from games.orders.batch.reading import MOST_CHARACTERS, MOST_LINES, read_batch


def _people_to_play(gm_view: GMGameView) -> list[Seat]:
    return [seat for seat in gm_view.to_play if seat.occupant and not seat.is_computer]


class OrderCommand(TurnCommand):
    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return bool(_people_to_play(gm_view))

    def clean(self) -> None:
        super().clean()
        # Said before anything else, since an order for a turn gone by would be read against the wrong one.
        self.stale = self.ref != self.gm_view.ref
        if self.stale:
            self.errors.clear()

    def require_open_turn(self) -> None:
        if self.stale:
            raise Stale(f"Turn {self.ref.number} is no longer open as you saw it, so nothing was filed.")

    def plays_turn(self, filed: Collection[Seat]) -> bool:
        """Whether nobody would be left to wait for. See `enter_orders` for whose are ready."""
        if not self.gm_view.game.resolves_early or self.gm_view.paused:
            return False
        return all(
            seat.occupant is not None and seat.occupant.plays_through_gm
            if seat in filed
            else seat.duty == Seat.Duty.READY or seat.is_computer
            for seat in self.gm_view.to_play
        )


class EnterOrder(OrderCommand):
    slug, title = "enter-order", "Enter an order"
    about = "Files one order, marked as entered by you. A player with an account is told, and may replace it."

    seat = choice_field("For")
    order = forms.CharField(help_text="As the player wrote it.")
    insist = insist_field()

    def prepare(self) -> None:
        seats = _people_to_play(self.gm_view)
        self.offer_seats(seats)
        self.fit_order_field()
        if last := [seat.name for seat in seats if self.plays_turn([seat])]:
            warning = (
                f"Filing an order for {listed(last, 'or')} will play turn {self.gm_view.ref.number} at once."
            )
            self.fields["order"].help_text += f" {warning}"

    @property
    def button(self) -> str:
        return f"File it for turn {self.gm_view.ref.number}"

    def perform(self) -> str:
        self.require_open_turn()
        typed = self.cleaned_data
        actions.enter_orders(
            *self.who,
            self.ref,
            {self.chosen.pk: typed["order"]},
            insist=typed["insist"],
            arrived_at=self.gm_view.arrived_at,
            key=key_of(self.data),
        )
        return f"{self.chosen.name}’s order for turn {self.ref.number} is filed."


class PasteOrders(OrderCommand):
    slug, title = "paste-orders", "Paste a batch of orders"
    about = "Reads lines such as “Name: order”, and shows how each was read before anything is filed."
    details = "admin/desk/_batch.html"

    batch = forms.CharField(
        label="Each player’s name, then their order",
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
        help_text="A colon, tab, dash or comma may follow the name, and columns may have a heading row. "
        "Under a name, “Press:” and “Turn 5:” are read, and a signature is passed over. "
        f"Up to {MOST_LINES} lines and {MOST_CHARACTERS:,} characters.",
    )
    insist = insist_field()

    def prepare(self) -> None:
        self.lines: list[Line] = []
        self.fields["insist"].label = "File orders even if the rules refuse them"

    @property
    def button(self) -> str:
        return "Preview again" if self.lines else "Preview"

    @property
    def to_file(self) -> list[Line]:
        """The orders, or none while any line is in the way."""
        fit = {"read", "illegal"} if self.cleaned_data["insist"] else {"read"}
        lines = [line for line in self.lines if line.verdict != "skipped"]
        return lines if all(line.verdict in fit for line in lines) else []

    @property
    def for_this_turn(self) -> dict[Seat, str]:
        return {
            line.seat: line.order
            for line in self.to_file
            if line.seat and not (line.press or line.later_turn)
        }

    @property
    def in_words(self) -> str:
        """As in "2 orders for turn 3 and 1 piece of press"."""
        now, press = len(self.for_this_turn), sum(bool(line.press) for line in self.to_file)
        later = len(self.to_file) - now - press
        parts = {
            f"{now} order{pluralize(now)} for turn {self.gm_view.ref.number}": now,
            f"{later} order{pluralize(later)} for later": later,
            f"{press} piece{pluralize(press)} of press": press,
        }
        return listed(words for words, count in parts.items() if count)

    @property
    def will_play(self) -> bool:
        return self.plays_turn(list(self.for_this_turn))

    @property
    def fingerprint(self) -> str:
        """The filing button carries this, so that only what was previewed is filed."""
        return hashlib.sha256(repr([(line.slot, line.order) for line in self.to_file]).encode()).hexdigest()

    def perform(self) -> str | None:
        self.require_open_turn()
        if not self.gm_view.in_play:
            raise Stale("No turn is open.")
        self.lines = read_batch(self.gm_view, self.cleaned_data["batch"])
        if not self.to_file or "file" not in self.data:
            return None
        if self.data["file"] != self.fingerprint:
            raise Refused(
                "The batch has changed since its preview, so nothing was filed. Look it over again."
            )
        filed = [(line.seat, line) for line in self.to_file if line.seat]
        actions.enter_orders(
            *self.who,
            self.ref,
            {seat.pk: order for seat, order in self.for_this_turn.items()},
            later=[(seat.pk, line.later_turn, line.order) for seat, line in filed if line.later_turn],
            press=[(seat.pk, line.press) for seat, line in filed if line.press],
            insist=self.cleaned_data["insist"],
            arrived_at=self.gm_view.arrived_at,
            key=key_of(self.data),
        )
        return f"Filed {self.in_words}: {listed(dict.fromkeys(seat.name for seat, _ in filed))}."
