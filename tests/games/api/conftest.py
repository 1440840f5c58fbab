import pytest
from django.test import Client

from nomicweb.players.models import Token
from tests.support import cast


class Caller(Client):
    def read(self, path, **query):
        return self.get(f"/api/v1{path}", query)

    def send(self, path, **body):
        return self.post(f"/api/v1{path}", body, content_type="application/json")


@pytest.fixture
def stranger(db):
    return Caller(enforce_csrf_checks=True)


@pytest.fixture
def caller(db):
    def with_token_of(name):
        token = Token.issue(cast.account(name), "Test")
        return Caller(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    return with_token_of


@pytest.fixture
def game(db):
    return cast.running()
