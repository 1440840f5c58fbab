"""The public part of an order page, which is read once for each edition of its game."""

from copy import copy
from functools import lru_cache
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects
from msgspec.structs import replace

from games import published
from games.engine.protocol import Rules
from games.models import Game
from games.published import PublicGame, Report
from nomicweb.players.models import User


# Not Django's cache, which would unpickle it all for every page. Requests share it, so none may change it.
@lru_cache(maxsize=128)
def public_part(
    row: Game, _stamp: str, names: frozenset[str]
) -> tuple[Rules[Any], Any, PublicGame, list[Report]]:
    """The rules, the state, the game, and the reports since one of those seats last played.

    User names are left out, since they change without a new edition.
    """
    rules, row = row.rules(), copy(row)
    prefetch_related_objects([row], Prefetch("gms", User.objects.none()))
    game = published.game(row)
    seats = tuple(replace(seat, person=None) for seat in game.seats)
    return rules, rules.restore(row.position), replace(game, seats=seats), _recent(row, names)


def _recent(row: Game, names: frozenset[str]) -> list[Report]:
    played = row.turns.published().filter(number__range=(1, row.turns_played)).order_by("-number")
    since = []
    for turn in played[: 1 if row.info.simultaneous else row.size + 2]:
        since.append(turn)
        if names & set(turn.to_play.values()):
            break
    return published.reports(row, reversed(since), press=())
