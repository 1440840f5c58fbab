"""A visitor's practice games."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from games.models import Game, Guest, Occupant


def practice_games(guest: Guest) -> QuerySet[Game]:
    """Most recently played first."""
    theirs = Occupant.objects.filter(kind=Occupant.Kind.GUEST, guest_key=guest.key)
    return Game.objects.filter(is_practice=True, pk__in=theirs.values("game")).order_by("-updated_at", "-pk")


def list_practice_games(guest: Guest | None) -> list[Mapping[str, Any]]:
    """For a page's list of them."""
    return (
        list(practice_games(guest).values("id", "title", "outcome", "turns_played", "expires_at"))
        if guest
        else []
    )
