import pytest

from tests.support.desk import Admin


@pytest.fixture
def gm(db):
    return Admin()
