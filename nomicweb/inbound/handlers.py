"""How an app says what the keys of its kinds mean, and takes the replies that have them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from nomicweb.inbound.models import IncomingMail
from nomicweb.notices.models import Notice
from nomicweb.players.models import User


@dataclass
class Result:
    answer: Notice | None = None
    """Unsaved. It is not sent if that might keep a loop going."""
    changes: list[str] = field(default_factory=list)
    """See `IncomingMail.changes`. Empty if the reply came to nothing."""
    problem: IncomingMail.Reason | None = None
    """Why a GM should look at it."""


class TryAgain(Exception):
    """It cannot be dealt with just now. It stays new, and nothing that was done is kept."""


class Correspondent(Protocol):
    """The reader of the letter that a reply answers."""

    @property
    def address(self) -> str:
        """From which the reply must come. Empty if they can no longer answer."""

    @property
    def user(self) -> User | None: ...

    @property
    def topic(self) -> str: ...

    @property
    def name(self) -> str:
        """By which the letter greeted them."""

    def take(self, mail: IncomingMail, words: str) -> Result:
        """Act on what they wrote, inside the transaction that marks the mail as read."""

    def refusal(self, why: str) -> Notice | None:
        """An unsaved letter that tells them of a reply that was not read, if they may be sent one."""


class Handler(NamedTuple):
    by_key: Callable[[str], Correspondent | None]
    by_user: Callable[[User], Correspondent | None] = lambda user: None
    """For mail with no secret: whom it would have been from, if only one fits."""


HANDLERS: dict[str, Handler] = {}


def register(kinds: str, handler: Handler) -> None:
    HANDLERS.update(dict.fromkeys(kinds, handler))
