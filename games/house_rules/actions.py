"""A GM's amendment. A club amends its own games through `steps.amend`."""

from games.core import validation
from games.core.errors import Refused, Stale
from games.core.locking import lock_as_gm
from games.engine.house import House
from games.house_rules import steps
from nomicweb.players.models import User


def amend(game_id: int, gm: User, seen: House, house: House, reason: str) -> None:
    """`seen` is what the GM was editing, so that a stale tab does not undo a change made since."""
    with lock_as_gm(game_id, gm) as locked:
        game, reason = locked.game, validation.reason(reason)
        if game.club_id:
            raise Refused("A club’s game is played under the club’s rules.")
        if seen != house == game.coming_house:
            return  # A double click.
        if seen != game.coming_house:
            raise Stale("The house rules have been changed since you opened this page.")
        if not steps.amend(locked, house, f"The GM’s reason: {reason}"):
            raise Refused(
                "That changes nothing." if house == seen else "The game has no round still to come."
            )
