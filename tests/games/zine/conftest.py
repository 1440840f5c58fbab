import pytest


@pytest.fixture
def monday(db, time_machine):
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    return time_machine
