"""The keys in the links that open a postal seat: to claim it, to agree to its letters, or to play it."""

import re

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from games.models import Game, Occupant
from games.models.seats import OccupantQuerySet
from nomicweb.notices.replies import signature_of


def key_to(purpose: str, pk: int, *facts: object) -> str:
    """It names a row, and lapses when any of the `facts` changes."""
    return f"{pk}-{signature_of(' '.join(map(str, (purpose, pk, *facts))))}"


def row_named_by(key: str) -> int:
    """The key has yet to be checked."""
    found = re.match(r"([0-9]{1,12})-", key)
    return int(found[1]) if found else 0


def claim_links(game: Game) -> list[tuple[str, str]]:
    """Each unclaimed seat's name and link. They are secrets, for a GM who has no seat."""
    return [
        (name, settings.SITE_URL + reverse("games:claim", args=[game.pk, key_to("claim", pk)]))
        for name, pk in _unclaimed(game).order_by("seat").values_list("seat__name", "pk")
    ]


def claimable(game: Game, key: str) -> Occupant | None:
    """A GM holds the link, so it lapses once the seat has an account or an address, and secrets with it."""
    pk = row_named_by(key)
    is_ours = constant_time_compare(key, key_to("claim", pk))
    return _unclaimed(game).filter(pk=pk).select_related("seat").first() if is_ours else None


def _unclaimed(game: Game) -> OccupantQuerySet:
    return Occupant.objects.current().filter(game=game, kind=Occupant.Kind.POSTAL, user=None)
