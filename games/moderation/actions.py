"""Muting, complaining, and what the owner does about a complaint."""

from django.urls import reverse

from games.core import notify, permissions
from games.core.errors import Forbidden, Refused
from games.core.locking import lock
from games.engine.names import find_name
from games.models import Complaint, Message
from nomicweb.players.models import User


def mute(game_id: int, user: User, player: str, *, is_muted: bool) -> None:
    """Stop, or start again, seeing what a seat's present player writes in this game. They are not told."""
    with lock(game_id) as locked:
        occupant = locked.occupant_of(user)
        others = {
            seat.name: seat.occupant_id for seat in locked.seats if seat.user and seat.occupant != occupant
        }
        if (name := find_name(player, others)) is None:
            raise Refused("No other player of this game has that name.")
        occupant.muted = [pk for pk in occupant.muted if pk != others[name]] + [others[name]] * is_muted
        occupant.save(update_fields=["muted"])


def complain(game_id: int, user: User, message_id: int) -> None:
    """Show one message, by another player, to the owner."""
    with lock(game_id) as locked:
        occupant = locked.occupant_of(user)
        readable = permissions.messages_for_player(occupant, locked.seat_of(user).team)
        message = readable.exclude(occupant=occupant).filter(pk=message_id).first()
        if message is None:
            raise Refused("That is not a message that another player has written to you.")
        _, is_new = Complaint.objects.get_or_create(message=message, defaults={"created_at": locked.now})
        if is_new:
            body, path = "A player has reported a message.", reverse("admin:games_game_complaints")
            notify.users(locked, permissions.owners(), notify.Kind.GM, "a reported message", body, path)


def settle(owner: User, message_id: int, *, hide: bool, bar: bool) -> None:
    message = (
        permissions.messages_for_owner(owner).select_related("occupant__user").filter(pk=message_id).first()
    )
    if message is None:
        raise Forbidden("Nobody has reported that message.")
    author = message.occupant.user
    if bar and author and permissions.is_owner(author):
        raise Refused("An owner cannot be barred.")
    with lock(message.game_id) as locked:
        Complaint.objects.filter(message=message).update(settled_at=locked.now)
        if hide:
            Message.objects.filter(pk=message.pk).update(is_hidden=True)
            locked.changed = True
        if bar and author:
            User.objects.filter(pk=author.pk).update(is_active=False)
