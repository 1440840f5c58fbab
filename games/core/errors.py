"""Why the host refuses a request. The message is written for the person who made it."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.errors import OrderError, SetupError


class Refused(Exception):
    pass


class Forbidden(Refused):
    """It is not this person's to do."""


class Stale(Refused):
    """The turn that was named is not the open one."""


class Superseded(Refused):
    """A reply was read after its writer had sent something newer, by mail or on the page."""

    def __init__(self) -> None:
        super().__init__("You have since sent another, which stands.")


class Late(Refused):
    """The deadline had passed."""


class Busy(Refused):
    """The game's lock could not be had in time."""


class BadOrder(Refused):
    """The engine would not accept the order. Its sender may insist, and be amended and fined."""

    def __init__(self, error: OrderError) -> None:
        super().__init__(str(error))
        self.error = error


@contextmanager
def setup_errors_refused() -> Iterator[None]:
    """Pass on, as a refusal, the engine's reason for not allowing an option, a rule or an adjustment."""
    try:
        yield
    except SetupError as error:
        raise Refused(str(error)) from error
