import pytest

from games.models import Game
from nomicweb.ops.backups import restore
from tests.support import cast
from tests.support.pages import words
from tests.support.visiting import owner

PAGE = "/admin/games/game/backup/"


@pytest.fixture
def boss(db, client):
    user = owner()
    user.set_password("correct horse")
    user.save()
    client.force_login(user)
    return client


def test_the_owner_downloads_a_backup_that_restores(boss, tmp_path):
    cast.running(title="Kept")
    response = boss.post(PAGE, {"password": "correct horse"}, follow=True)
    assert "attachment" in response["Content-Disposition"]
    assert "no-store" in response["Cache-Control"]
    (tmp_path / "file").write_bytes(response.getvalue())
    cast.waiting(title="Lost")
    restore(tmp_path / "file")
    assert [game.title for game in Game.objects.all()] == ["Kept"]


def test_a_borrowed_session_gets_no_backup(boss, time_machine):
    time_machine.move_to("2027-01-04 12:00 +0000")
    assert "That is not your password." in words(boss.post(PAGE, {"password": "guess"}))
    assert boss.get(PAGE + "file/").url == PAGE
    boss.post(PAGE, {"password": "correct horse"})
    time_machine.shift(61)
    assert boss.get(PAGE + "file/").url == PAGE
