"""A reply while it is being acted on: whose it is, and what has come of it so far."""

from collections.abc import Callable
from functools import cached_property

from games.core.errors import Busy, Refused
from games.core.locking import LockedGame
from games.core.reply_keys import SeatKey
from games.orders.sections import Writer
from nomicweb.inbound.models import IncomingMail
from nomicweb.inbound.queries import changed_by_later_mail


class ReplyContext:
    """`locked` is the game as the reply found it. The actions take its lock again for themselves."""

    def __init__(self, locked: LockedGame, key: SeatKey, mail: IncomingMail) -> None:
        self.locked, self.game, self.key, self.mail = locked, locked.game, key, mail
        self.seat = next(seat for seat in locked.seats if seat.occupant_id == key.occupant_id)
        assert self.seat.user is not None
        self.user = self.seat.user
        self.said: list[str] = []
        self.changes: list[str] = []
        self.has_fault = False
        self.is_late = False

    def attempt(self, failure: str, step: Callable[[], str]) -> None:
        try:
            self.said.append(step())
        except Busy:
            raise
        except Refused as refusal:
            self.refuse(f"{failure} {refusal}")

    def refuse(self, why: str) -> None:
        self.said.append(why)
        self.has_fault = True

    def writer(self) -> Writer:
        name, turn, names = self.seat.name, self.game.turn, [seat.name for seat in self.locked.seats]
        if turn is None:
            return Writer(None, None, name, name, names)
        rules, state, actor = self.locked.rules, self.locked.state, turn.actor_of(name)
        if actor is None and not self.locked.is_out(self.seat):
            state = rules.as_if_to_play(state, name)
        return Writer(rules, state, name, actor or name, names)

    @cached_property
    def done_later(self) -> set[str]:
        return changed_by_later_mail(self.mail)
