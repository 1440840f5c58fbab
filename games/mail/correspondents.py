"""Whom each of the games' reply keys names, for nomicweb.inbound."""

import re
from contextlib import suppress
from dataclasses import dataclass

from games.core import reply_keys
from games.core.errors import Busy, Stale
from games.core.locking import TASK_WAIT, lock
from games.core.reply_keys import SeatKey
from games.mail import actions, slips
from games.mail.answers import answer
from games.mail.context import ReplyContext
from games.mail.replies import act_on
from games.models import AddressRequest, Occupant
from nomicweb.inbound import handlers
from nomicweb.inbound.handlers import Result, TryAgain
from nomicweb.inbound.models import IncomingMail
from nomicweb.notices import bounces, replies
from nomicweb.notices.models import Notice
from nomicweb.players.addresses import confirmed_address
from nomicweb.players.models import User

NO = re.compile(
    r"^\W*no(,? thanks?( you)?)?\W*$"
    r"|\b(stop|unsubscribe|remove me|not me|not interested|wrong (address|person))\b",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Player:
    occupant: Occupant
    key: SeatKey

    @property
    def user(self) -> User | None:
        return self.occupant.user

    @property
    def address(self) -> str:
        return confirmed_address(self.user) if self.user and not self.occupant.left_at else ""

    @property
    def topic(self) -> str:
        return self.occupant.game.topic

    @property
    def name(self) -> str:
        return self.occupant.seat.name

    def take(self, mail: IncomingMail, words: str) -> Result:
        try:
            with lock(self.occupant.game_id, TASK_WAIT) as locked:
                if not any(seat.occupant_id == self.occupant.pk for seat in locked.seats):
                    return Result(problem=IncomingMail.Reason.NO_SEAT)
                return act_on(ReplyContext(locked, self.key, mail), words)
        except Busy as error:
            raise TryAgain from error

    def refusal(self, why: str) -> Notice:
        assert self.user is not None
        return answer(self.occupant.game, self.user, self.key, "your message was not read", why)


@dataclass
class Asked:
    """The holder of an address that a GM has given."""

    request: AddressRequest

    @property
    def user(self) -> None:
        return None

    @property
    def address(self) -> str:
        return self.request.address if self.request.status == AddressRequest.Status.ASKED else ""

    @property
    def topic(self) -> str:
        return self.request.occupant.game.topic

    @property
    def name(self) -> str:
        return self.request.occupant.seat.name

    def take(self, mail: IncomingMail, words: str) -> Result:
        """Any reply agrees, unless it says no. The letter that follows is its answer."""
        try:
            (actions.decline if NO.search(words.partition("\n--")[0]) else actions.agree)(self.request)
        except Busy as error:
            raise TryAgain from error
        except Stale:
            return Result(problem=IncomingMail.Reason.NO_SEAT)
        return Result(changes=["address"])

    def refusal(self, why: str) -> None:
        """They have agreed to no second letter."""


def by_seat_key(key: str) -> Player | None:
    seat_key = SeatKey.read(key)
    occupant = Occupant.objects.filter(pk=seat_key.occupant_id).first()
    return Player(occupant, seat_key) if occupant else None


def by_request_key(key: str) -> Asked | Player | None:
    """A later reply to the letter that asked is its player's, and answers no turn."""
    request = AddressRequest.objects.filter(pk=replies.numbers_in(key)[0]).first()
    if request and request.status == AddressRequest.Status.AGREED:
        return Player(request.occupant, SeatKey(request.occupant_id, reply_keys.NO_TURN))
    return Asked(request) if request else None


def by_user(user: User) -> Player | None:
    with suppress(Occupant.DoesNotExist, Occupant.MultipleObjectsReturned):
        occupant = Occupant.objects.playing().get(user=user)
        return Player(occupant, SeatKey(occupant.pk, reply_keys.open_turn(occupant.game)))
    return None


def register() -> None:
    replies.register(reply_keys.KINDS, slips.for_seats)
    replies.register(reply_keys.ADDRESS_REQUEST, slips.for_address_requests)
    handlers.register(reply_keys.KINDS, handlers.Handler(by_seat_key, by_user))
    handlers.register(reply_keys.ADDRESS_REQUEST, handlers.Handler(by_request_key))
    bounces.address_paused.connect(actions.tell_of_bounce)
