import pytest

from tests.support.seventh_game import seventh_game  # noqa: F401


@pytest.fixture
def clock(time_machine):
    """A stopped clock, on a Monday."""
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    return time_machine
