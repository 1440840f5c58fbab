"""Who may do what. No other module decides it."""

from django.utils.crypto import constant_time_compare

from games.core.errors import Forbidden, Refused
from games.core.locking import LockedGame
from games.models import Message
from nomicweb.players.models import User


def check_may_join(locked: LockedGame, user: User, invitation: str) -> None:
    game = locked.game
    if game.is_practice or (
        game.invitation and not constant_time_compare(invitation.strip(), game.invitation)
    ):
        raise Forbidden("This game is by invitation. Ask its GM for the link.")
    if locked.is_seated(user):
        raise Refused("You already have a seat in this game.")


def reject_former_gm(locked: LockedGame, user: User) -> None:
    """Otherwise a GM could read the players' messages and correct their turns, and then play against them."""
    if user in locked.gms or locked.game.log.filter(gm=user).exists():
        raise Forbidden("You are a GM of this game, so you can take a seat only from its waiting list.")
    if (
        user.is_superuser
        and locked.game.messages.filter(channel=Message.Channel.TO_GM).exclude(occupant__user=user).exists()
    ):
        raise Forbidden(
            "As the site’s owner you can read what this game’s players have written to its GM, "
            "so you cannot take a seat in it now."
        )
