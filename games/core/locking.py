"""The one lock that every write to a game takes, and the checks that most of them make."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from django.db import OperationalError, connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from games.core import permissions
from games.core.errors import Busy, Forbidden, Refused, Stale
from games.engine.errors import NotInstalled
from games.engine.protocol import Rules
from games.models import Game, LogEntry, Occupant, Person, Seat, Turn, TurnRef
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

Row = TypeVar("Row", bound=Model)

REQUEST_WAIT = timedelta(seconds=5)
TASK_WAIT = timedelta(milliseconds=500)
"""A task gives up on a locked game sooner than a request does: the sweep will queue it again."""
LOCK_NOT_AVAILABLE = "55P03"
"""PostgreSQL's code. Its driver has a class for it, but would cost a site on SQLite 9 MB to import."""


class LockedGame:
    """A game while its lock is held."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # Read under the lock, so an order and its deadline cannot both think that they came first.
        self.now = timezone.now()
        self.notices: list[Callable[[], Notice]] = []
        """Each is written as the lock is released, so that it tells of the game as it is saved."""
        self.news: list[Callable[[], str]] = []
        """For the game's chat channels, and written in the same way."""
        self.changed = False
        """Whether the game's row, or anything that the public sees, has changed."""
        self.gm: User | None = None

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.game.seats.select_related("occupant__user"))

    @cached_property
    def gms(self) -> list[User]:
        return list(permissions.gms_of(self.game))

    @cached_property
    def rules(self) -> Rules[Any]:
        return self.game.rules()

    @cached_property
    def state(self) -> Any:
        return self.rules.restore(self.game.position)

    @property
    def turn(self) -> Turn:
        """The open turn."""
        if self.game.turn is None:
            waiting = self.game.status == Game.Status.OPEN
            raise Stale("The game has not started." if waiting else "The game is over.")
        return self.game.turn

    def named_turn(self, ref: TurnRef) -> Turn:
        """The open turn, if that is the one named."""
        turn = self.turn
        if ref.number < turn.number:
            raise Stale(f"Turn {ref.number} has already been played. The game is now at turn {turn.number}.")
        if ref != turn.ref:
            raise Stale(f"Turn {ref.number} is not open as you saw it. Look again at turn {turn.number}.")
        return turn

    def move_to(self, state: Any) -> None:
        self.state = state
        self.game.position = self.rules.position(state)
        self.game.standings = msgspec.to_builtins(self.rules.standings(state))
        self.changed = True

    def seat(self, seat_id: int) -> Seat:
        for seat in self.seats:
            if seat.pk == seat_id:
                return seat
        raise Refused("That seat is no longer in the game.")

    def seat_named(self, name: str) -> Seat:
        return next(seat for seat in self.seats if seat.name == name)

    def seat_of(self, person: Person) -> Seat:
        """The person's seat. In a sandbox, where they hold every seat, it is the one that is to play."""
        theirs = [seat for seat in self.seats if seat.is_held_by(person)]
        if not theirs:
            raise Forbidden("You have no seat in this game.")
        return next((seat for seat in theirs if seat.duty != Seat.Duty.NONE), theirs[0])

    def occupant_of(self, person: Person) -> Occupant:
        occupant = self.seat_of(person).occupant
        assert occupant is not None
        return occupant

    def is_seated(self, user: User) -> bool:
        return any(seat.is_held_by(user) for seat in self.seats)

    @property
    def all_ready(self) -> bool:
        """Whether the open turn need not wait for its deadline."""
        duties = {seat.duty for seat in self.seats}
        return self.game.resolves_early and not duties & {Seat.Duty.AWAITED, Seat.Duty.SENT}

    def is_out(self, seat: Seat) -> bool:
        """Whether the seat's player is out of the game."""
        return is_out_in(self.game.standings, seat.name)

    @property
    def decider(self) -> str:
        """To begin a sentence about what is being done."""
        return "The GM" if self.gm else f"The {self.game.authority}"

    def require_waiting_list(self) -> None:
        if self.game.status != Game.Status.OPEN:
            raise Refused("The game has already started.")

    def require_orders_open(self) -> None:
        """Once a GM may have read a turn's entries, nothing reopens it."""
        if self.game.awaits_ruling:
            raise Stale(f"Turn {self.turn.number} has closed, and awaits the GM’s ruling.")

    def has_just_logged(self, text: str) -> bool:
        """Whether a command that would otherwise mail everyone twice is a double click or a reload."""
        return self.game.log.filter(text=text, at__gt=self.now - timedelta(minutes=1)).exists()

    def log(self, text: str, *, announcement: bool = False) -> None:
        """Add to the public log, which names players only by pseudonym."""
        LogEntry.objects.create(
            game=self.game, at=self.now, gm=self.gm, text=text, is_announcement=announcement
        )
        self.changed = True


def is_out_in(standings: dict[str, Any] | None, player: str) -> bool:
    return any(row["out"] for row in (standings or {}).get("rows", ()) if row["player"] == player)


@contextmanager
def lock(game_id: int, wait: timedelta = REQUEST_WAIT) -> Iterator[LockedGame]:
    with transaction.atomic():
        locked = LockedGame(locked_row(Game.objects.filter(pk=game_id), "game", wait))
        game, had_ended = locked.game, locked.game.finished_at is not None
        try:
            yield locked
        except NotInstalled as error:
            raise Refused(str(error)) from error
        if locked.changed:
            game.edition += 1
            game.updated_at = locked.now
            game.results_due |= (had_ended or game.finished_at is not None) and not game.is_practice
            game.save()
        outbox.send([write() for write in locked.notices])
        for news in locked.news:
            outbox.post(game.topic, news)


def locked_row(rows: QuerySet[Row], what: str, wait: timedelta, *, no_key: bool = False) -> Row:
    # No select_related: PostgreSQL would return joined rows as they were before the wait for the lock.
    # SQLite ignores select_for_update, but its transactions are IMMEDIATE and so take turns anyway.
    row = rows.select_for_update(skip_locked=True, no_key=no_key).first()
    if row is None and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [f"{wait.total_seconds()}s"])
        try:
            row = rows.select_for_update(no_key=no_key).first()
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE:
                raise Busy(f"The {what} is busy, so nothing was saved. Try again in a moment.") from error
            raise
    if row is None:
        raise Stale(f"That {what} no longer exists.")
    return row


@contextmanager
def lock_as_gm(game_id: int, gm: User, *, even_if_seated: bool = False) -> Iterator[LockedGame]:
    """Lock a game for one of its GMs. A GM who plays in it may do only what can favour nobody."""
    with lock(game_id) as locked:
        permissions.check_may_manage(gm, locked.game, even_if_seated=even_if_seated)
        locked.gm = gm
        yield locked
