import pytest

from nomicweb.players.models import User
from tests.support.mail import smtp  # noqa: F401


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice", "alice@example.org", "tufnell-park")
