"""What one GM may know of one game. Nothing here reads an order, held press, a team message or the seed."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.core import permissions, published
from games.core.private import PrivateMessage, private_message
from games.core.reply_keys import open_turn
from games.engine.protocol import Rules
from games.models import Application, Game, Message, Seat, Turn, TurnRef
from nomicweb.ops import arrivals
from nomicweb.players.models import User
from nomicweb.players.views import account_of


def admin_url(game_id: int) -> str:
    return reverse("admin:games_game_change", args=[game_id])


@dataclass(frozen=True)
class Conversation:
    """The private messages between the GMs and one occupant of a seat."""

    name: str
    messages: list[PrivateMessage]

    @property
    def received(self) -> list[PrivateMessage]:
        return [message for message in self.messages if message.channel == Message.Channel.TO_GM]

    @property
    def latest(self) -> PrivateMessage:
        return self.received[-1]

    @property
    def unanswered(self) -> list[PrivateMessage]:
        return [message for message in self.received if not message.answered]


@dataclass
class GMGameView:
    game: Game
    gm: User
    arrived_at: datetime | None = None
    """When the GM's request reached the site."""

    @classmethod
    def find(cls, request: HttpRequest, game_id: int) -> Self:
        gm = account_of(request)
        games = permissions.games_managed_by(gm).select_related("turn").prefetch_related("seats__occupant")
        return cls(get_object_or_404(games, pk=game_id), gm, arrivals.arrived_at(request))

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.game.seats.all())

    @cached_property
    def own_seat(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.is_held_by(self.gm)), None)

    @property
    def waiting(self) -> bool:
        return self.game.status == Game.Status.OPEN

    @property
    def paused(self) -> bool:
        return self.game.status == Game.Status.PAUSED

    @property
    def in_play(self) -> bool:
        return self.game.turn is not None

    @property
    def set_aside(self) -> bool:
        return bool(self.game.turn and (self.game.turn.failures or not self.game.is_installed))

    @property
    def full(self) -> bool:
        return len(self.seats) >= self.game.size

    @property
    def ref(self) -> TurnRef:
        return open_turn(self.game)

    @property
    def deadline(self) -> datetime | None:
        return self.game.turn.deadline if self.game.turn else None

    @property
    def to_play(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.duty != Seat.Duty.NONE]

    @property
    def missing(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.duty == Seat.Duty.AWAITED]

    @property
    def can_chase(self) -> bool:
        return any(seat.occupant and seat.occupant.user_id for seat in self.missing)

    @property
    def on_offer(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.on_offer]

    @cached_property
    def may_rule(self) -> bool:
        return self.game.info.hand_run and permissions.may_rule(self.gm, self.game)

    @cached_property
    def rules(self) -> Rules[Any]:
        return self.game.rules()

    @cached_property
    def state(self) -> Any:
        return self.rules.restore(self.game.position)

    @cached_property
    def admission(self) -> str:
        # The engine of a game that is set aside may be what fails, and its page must still open.
        return self.rules.admission(self.state) if self.in_play and not self.set_aside else "closed"

    @cached_property
    def applications(self) -> list[Application]:
        return list(self.game.applications.prefetch_related("consents"))

    def yet_to_consent(self, application: Application) -> list[str]:
        return application.yet_to_consent(self.seats) if self.admission == "by consent" else []

    @cached_property
    def correctable(self) -> Turn | None:
        """The latest report, unless the GM has ended the game or the next turn has closed."""
        game = self.game
        if not game.turns_played or game.awaits_ruling or game.adjustments.filter(data__kind="end").exists():
            return None
        return game.turns.published().filter(number=game.turns_played).exclude(rulings=[]).first()

    @cached_property
    def fines(self) -> list[tuple[TurnRef, str, int]]:
        """Each fine that stands, latest first, with its turn and actor."""
        turns = self.game.turns.published().order_by("-number")
        return [
            (TurnRef(number, revision), ruling["actor"], ruling["fines"])
            for number, revision, rulings, waived in turns.values_list(
                "number", "revision", "rulings", "waived"
            )
            for ruling in rulings
            if ruling["fines"] and ruling["actor"] not in waived
        ]

    @cached_property
    def press_on_show(self) -> list[published.PublishedPress]:
        return published.published_press(self.game.press.filter(hidden_because=""))[::-1]

    @cached_property
    def conversations(self) -> list[Conversation]:
        messages = (
            permissions.messages_for_gm(self.gm).filter(game=self.game).select_related("occupant__seat")
        )
        threads: dict[int, Conversation] = {}
        for message in messages:
            thread = threads.setdefault(message.occupant_id, Conversation(message.occupant.seat.name, []))
            thread.messages.append(private_message(message))
        begun = [thread for thread in threads.values() if thread.received]  # Not by a private result alone.
        return sorted(begun, key=lambda thread: (not thread.unanswered, -thread.latest.id))
