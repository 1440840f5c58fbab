"""The links in a postal player's letters. Each is as good as a password for their seats."""

from django.conf import settings
from django.urls import reverse

from games.models import AddressRequest
from games.seats.links import key_to
from nomicweb.players.models import User


def key_to_seat(user: User) -> str:
    """It lapses when they stop their letters or take an account."""
    return key_to("seat", user.pk, user.username, user.postal_address)


def key_to_agree(request: AddressRequest) -> str:
    return key_to("agree", request.pk, request.address)


def seat_link(game_id: int, user: User) -> str:
    return settings.SITE_URL + reverse("games:seat_link", args=[game_id, key_to_seat(user)])


def agreement_link(request: AddressRequest) -> str:
    return settings.SITE_URL + reverse("games:agree", args=[key_to_agree(request)])
