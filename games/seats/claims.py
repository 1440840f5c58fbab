"""The link by which a postal seat's player makes it their account's. It dies once the seat has a user."""

from django.conf import settings
from django.core import signing
from django.urls import reverse

from games.models import Game, Occupant
from games.models.seats import OccupantQuerySet


def claim_links(game: Game) -> list[tuple[str, str]]:
    """Each unclaimed seat's name and link. They are secrets, for a GM who has no seat."""
    rows = _unclaimed(game).order_by("seat").values_list("seat__name", "pk")
    return [
        (name, settings.SITE_URL + reverse("games:claim", args=[game.pk, _signer().sign(str(pk))]))
        for name, pk in rows
    ]


def occupant_named_by(key: str) -> int | None:
    try:
        return int(_signer().unsign(key))
    except signing.BadSignature:
        return None


def claimable(game: Game, key: str) -> Occupant | None:
    return _unclaimed(game).filter(pk=occupant_named_by(key) or 0).select_related("seat").first()


def _unclaimed(game: Game) -> OccupantQuerySet:
    return Occupant.objects.current().filter(game=game, kind=Occupant.Kind.POSTAL, user=None)


def _signer() -> signing.Signer:
    return signing.Signer(salt="games.seats.claims", sep="~")
