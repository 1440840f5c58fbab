from datetime import date

import pytest

from games.absences import actions as absences
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from nomicweb.players import zones
from tests.support import cast
from tests.support.clubs import eventful_club
from tests.support.visiting import Visitor, places


@pytest.fixture(autouse=True)
def _a_monday_with_mail(time_machine, settings):
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    settings.MAIL_ENABLED = True


@pytest.fixture(autouse=True)
def _few_zones(monkeypatch):
    """A menu of every time zone is most of the work of drawing a form, and these tests draw thousands."""
    monkeypatch.setattr(zones, "zone_names", lambda: {"Europe/London", "Europe/Paris"})


@pytest.fixture
def game(db):
    """Cottaging at turn 2, in which Ann has held press and an absence."""
    game, ann = cast.play_turn(cast.running(by_invitation=True)), cast.account("Ann")
    correspondence.write_press(game.pk, ann, PressDraft("Held"))
    absences.book_absence(game.pk, ann, date(2027, 3, 1), date(2027, 3, 2))
    return game


@pytest.fixture
def ann(game):
    """Signed in, with a practice game."""
    cast.account("Ann").tokens.create(name="Spare", digest="spare")
    visitor = Visitor(with_password("Ann"))
    visitor.post("/practice/", {"game": game.kind})
    return visitor


@pytest.fixture
def everyone(ann):
    """In the order of `routes.ROLES`."""
    cast.gm("rival")
    return [Visitor(), ann, *(Visitor(with_password(name)) for name in ("Bob", "rival", "gm"))]


@pytest.fixture
def values(game, ann):
    eventful_club()
    return places(game, ann.user)


def with_password(name):
    user = cast.account(name)
    user.set_password("correct horse")
    user.save()
    return user
