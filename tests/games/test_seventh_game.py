"""A game that lives only in the tests plays through the whole site, with no change to the host."""

import pytest

from games.engine.record import decode
from games.engine.verify import verify
from games.models import Game
from tests.support import cast, ordering
from tests.support.desk import Admin
from tests.support.pages import words
from tests.support.seventh_game import seventh_game  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("seventh_game")]


def test_from_the_opening_form_to_a_record_that_verifies(client, time_machine):
    gm = Admin()
    assert "Last Match" in gm.open("/admin/games/game/add/").text
    gm.open("/admin/games/game/add/?kind=matches").send(title="Matchbox", turn_length="2 days")
    game = Game.objects.get()
    here = game.get_absolute_url()
    assert "Matchbox" in words(client.get("/games/waiting/"))
    assert "whoever takes the last wins" in words(client.get("/rules/matches/"))

    players = {name: ordering.signed_in(name) for name in ("Ann", "Bob")}
    for name, player in players.items():
        player.post(f"{here}seat/", {"do": "join", "pseudonym": name})
    assert "Ann’s order is due" in words(players["Ann"].get("/me/"))
    assert "Take 2" in ordering.read(players["Ann"], game)
    ordering.send(players["Ann"], game, pick="Take 2", ready="on")
    assert "Ann takes 2." in words(client.get(f"{here}turns/1/"))

    assert "Missing: Bob" in gm.open().text
    game = cast.pass_deadline(game, time_machine)
    assert "NMR" in words(client.get(f"{here}turns/2/"))
    assert "Bob takes" in cast.notices("Ann", "report")[0].text

    assert client.get(f"{here}record.json").status_code == 404
    while game.turn:
        (last,) = game.turn.to_play
        ordering.send(players[last], game, order="take 1", ready="on")
        game = cast.fresh(game)
    for page in (here, f"{here}state.txt", "/games/finished/", "/zine/"):
        assert f"{last} took the last match." in words(client.get(page))
    assert "The replay agrees with what was published" in words(client.get(f"{here}check/"))

    record = client.get(f"{here}record.json").content
    assert verify(decode(record)) is None
    assert verify(decode(record.replace(b"Take 2", b"Take 1", 1))) is not None
