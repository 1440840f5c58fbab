"""Using the order page as a browser would."""

from django.test import Client
from django.urls import reverse

from games.computer_players import actions as computer_players
from games.models import Game
from tests.support import cast
from tests.support.pages import words


def signed_in(name, **options):
    client = Client(**options)
    client.force_login(cast.account(name))
    return client


def address(game):
    return reverse("games:orders", args=[game.pk])


def read(client, game, **query):
    return words(client.get(address(game), query))


def order_form(game, **fields):
    """What the form posts for the open turn."""
    turn = cast.fresh(game).turn
    return {"do": "order", "turn": turn.number, "revision": turn.revision, **fields}


def post(client, game, **fields):
    return client.post(address(game), fields, follow=True)


def send(client, game, **fields):
    return post(client, game, **order_form(game, **fields))


def hinted(client, game):
    """The page once Hint has been pressed and the worker has answered."""
    post(client, game, do="hint")
    computer_players.think(game.pk, cast.fresh(game).turn_id)
    return client.get(address(game))


def practise(client, kind):
    response = client.post(reverse("games:practice"), {"game": kind})
    game = Game.objects.latest("pk")
    assert response.url == address(game)
    return game


def let_computers_play(game):
    """Do what Celery would, until only the visitor is awaited."""
    while (game := cast.fresh(game)).seats.filter(duty="awaited", occupant__kind="computer").exists():
        computer_players.think(game.pk, game.turn_id)
    return game
