"""Giving a guest's seats to their account, and closing an account."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.clubs import actions as clubs
from games.core import permissions, published
from games.core.errors import Forbidden, Refused, Stale
from games.core.locking import lock
from games.lobby import actions as lobby
from games.models import AddressRequest, Game, Guest, LogEntry, Occupant
from games.seats import actions as seats
from nomicweb.players.closing import forget
from nomicweb.players.models import User

GUEST_LIFETIME = timedelta(days=30)


def adopt_guest(guest: User, user: User) -> None:
    """Give an account all that its owner had as a guest, but for a second seat in one game."""
    kind = {} if user.is_guest else {"kind": Occupant.Kind.ACCOUNT}
    practice = Occupant.objects.filter(kind=Occupant.Kind.GUEST, guest_key=Guest.for_account(guest).key)
    practice.update(guest_key=Guest.for_account(user).key)
    for game_id in set(guest.occupancies.values_list("game", flat=True)):
        if user.occupancies.filter(game=game_id).exists():
            _leave(game_id, guest)
            continue
        with suppress(Stale), lock(game_id) as locked:
            locked.game.occupants.filter(user=guest).update(user=user, **kind)
            if locked.game.host_id == guest.pk:
                locked.game.host = user
            locked.changed = True
    seated = user.occupancies.values("game")
    guest.applications.exclude(game__in=seated).exclude(game__applications__user=user).update(user=user)
    guest.standbys.exclude(game__in=seated).exclude(game__standbys__user=user).update(user=user)
    guest.notices.update(user=user, due_at=None)
    guest.reader_letters.update(user=user)
    guest.devices.update(user=user)
    guest.mail.update(user=user)
    guest.delete()


def adopt_postal_player(player: User, user: User) -> None:
    """Give an account the seats that its owner played by mail, or else none of them."""
    for game in games_to_leave(player):
        if user.occupancies.filter(game=game).exists():
            raise Refused(f"Your account has had another seat in “{game.title}”, and can have only one.")
        permissions.reject_former_gm(user, game)
    adopt_guest(player, user)


def delete_seatless_guests() -> None:
    unused = User.objects.filter(is_guest=True, occupancies=None, applications=None, standbys=None)
    unused.filter(date_joined__lt=timezone.now() - GUEST_LIFETIME).delete()


def close_account(user: User) -> None:
    """Its games stay readable, under their pseudonyms.

    Leave each game in a transaction of its own, so that a close cut short can simply be repeated.
    """
    check_may_close(user)
    for game_id in user.standbys.values_list("game", flat=True):
        seats.stand_down(game_id, user)
    for game_id in user.applications.values_list("game", flat=True):
        seats.withdraw_application(game_id, user)
    for game in games_to_leave(user):
        _leave(game.pk, user)
    for club_id in user.memberships.values_list("club", flat=True):
        clubs.leave(club_id, user)
    named_in = _games_that_name(user)
    user.reader_letters.filter(issue__published_at=None).delete()
    user.reader_letters.update(user=None)
    AddressRequest.objects.filter(occupant__user=user).delete()
    forget(user)
    for game_id in named_in:
        with lock(game_id) as locked:
            locked.changed = True  # No cached page may go on showing the name.


def check_may_close(user: User) -> None:
    if permissions.is_owner(user):
        raise Refused("The owner’s account cannot be closed.")
    others = permissions.site_gms().exclude(pk=user.pk)
    alone = (
        user.games_run.listed()
        .exclude(status=Game.Status.FINISHED)
        .exclude(pk__in=Game.objects.filter(gms__in=others))
    )
    if titles := ", ".join(f"“{game.title}”" for game in alone):
        raise Refused(f"You are the only GM of {titles}. First appoint a co-GM, or end the game.")
    if tournament := user.tournaments.filter(club=None, finished_at=None).first():
        raise Refused(
            f"You are the GM of the tournament “{tournament.title}”. First cancel it, or let it end."
        )


def games_to_leave(user: User) -> list[Game]:
    return list(Game.objects.real().filter(seats__occupant__user=user).exclude(status=Game.Status.FINISHED))


def _leave(game_id: int, user: User) -> None:
    try:
        lobby.leave(game_id, user)
    except Refused:
        with suppress(Stale, Forbidden):  # The game has just ended, or the seat has just been taken.
            seats.resign(game_id, user)


def _games_that_name(user: User) -> list[int]:
    shown = Q(pk__in=published.seats_on_show(user).values("game"))
    run = Q(pk__in=user.games_run.values("pk")) | Q(pk__in=LogEntry.objects.filter(gm=user).values("game"))
    return list(Game.objects.filter(shown | run).values_list("pk", flat=True))
