"""The five games on Paris and Sydney."""

import pytest
from django.urls import reverse

from games.models import Game
from network.models import Network
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("kind", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
def test_each_game_is_played_and_shown_on_its_own_city(client, kind):
    teams = {"Red": 1, "Blue": 1} if kind == "flag" else {}
    for network in Network.objects.filter(slug__in=["paris", "sydney"]):
        game = cast.running(kind, 2, network=network, team_sizes=teams)
        for _ in range(3):
            game = cast.play_turn(game)
        assert cast.difference_on_replay(game) is None
        assert network.diagram_url in client.get(f"/games/{game.pk}/").text


@pytest.mark.parametrize("city", ["paris", "sydney"])
def test_a_visitor_can_practise_there(client, city):
    network = Network.objects.get(slug=city)
    client.post(reverse("games:practice"), {"game": "mornington", "network": network.pk})
    assert Game.objects.get().network == network
