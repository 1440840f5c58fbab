import re

import pytest

from games.deadlines import actions as deadlines
from games.engine.registry import GAMES
from games.lobby import views as lobby_views
from tests.support import cast
from tests.support.pages import words

pytestmark = pytest.mark.django_db


def test_an_empty_site_offers_practice_at_every_game(client):
    response = client.get("/")
    assert "No game is taking players just now. Play the computer" in words(response)
    assert set(re.findall(r'name="game" value="(.*?)"', response.text)) == set(GAMES.automatic)


def test_each_game_is_listed_under_its_state(client):
    cast.waiting(title="Soon", joined=1)
    paused = cast.running(title="Resting")
    deadlines.pause(paused.pk, cast.gm(), paused.turn.ref)
    cast.play_out(cast.running(title="Over"))
    order = "Waiting lists Soon .*5 of 6 places free.* In play Resting Paused .* Finished Over "
    assert re.search(order, words(client.get("/games/")))


def test_paging_reaches_every_game_once(client, monkeypatch):
    monkeypatch.setattr(lobby_views, "PAGE", 2)
    for number in range(5):
        cast.waiting(title=f"Table {number}")
    seen, query = [], [""]
    while query:
        page = client.get(f"/games/waiting/{query[0]}").text
        seen += re.findall(r"Table (\d)", page)
        query = re.findall(r'rel="next" href="(.*?)"', page)
    assert seen == list("43210")


@pytest.mark.parametrize("before", ["x", "-1", "²", "9" * 5000])
def test_a_mangled_page_number_gives_the_first_page(client, before):
    cast.waiting(title="Soon")
    assert "Soon" in words(client.get("/games/waiting/", {"before": before}))
