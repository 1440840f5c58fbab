"""Seats that change hands in a running game. The newcomer takes the position and nothing private."""

from games.actions import attendance, clock, tell
from games.actions.joining import check_has_not_ruled, check_welcome, occupy
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.refusals import Refused
from games.models import Game, Occupant, Seat, Standby, StandingOrders
from nomicweb.players.models import User


def resign(game_id: int, user: User) -> None:
    with lock(game_id) as held:
        seat = held.seat_of(user)
        _vacate(held, seat)
        clock.wind(held)
        attendance.offer(held, seat, f"{seat.name} has resigned")


def stand_by(game_id: int, user: User, *, invitation: str = "") -> None:
    with lock(game_id) as held:
        check_welcome(held, user, invitation)
        check_has_not_ruled(held, user)
        if held.game.status == Game.Status.FINISHED:
            raise Refused("The game is over.")
        Standby.objects.get_or_create(game=held.game, user=user)


def stand_down(game_id: int, user: User) -> None:
    with lock(game_id) as held:
        held.game.standbys.filter(user=user).delete()


def take_seat(game_id: int, user: User, seat_id: int, *, invitation: str = "") -> None:
    with lock(game_id) as held:
        standby = held.game.standbys.filter(user=user)
        check_welcome(held, user, held.game.invitation if standby.exists() else invitation)
        check_has_not_ruled(held, user)
        seat = held.seat(seat_id)
        if not seat.on_offer:
            raise Refused(f"{seat.name}’s seat is not on offer now.")
        if held.game.occupants.filter(user=user).exclude(seat=seat).exists():
            raise Refused("You have played another seat in this game, so you cannot take this one.")
        standby.delete()
        held.game.applications.filter(user=user).delete()
        held.log(f"A standby has taken over as {seat.name}.")
        _hand_over(held, seat, Occupant.Kind.ACCOUNT, user)


def fill_seat(game_id: int, gm: User, seat_id: int, *, computer: bool) -> None:
    """Give an empty or deserted seat to a computer player, or else to a postal one."""
    with lock_as_gm(game_id, gm) as held:
        seat = held.seat(seat_id)
        if not seat.on_offer:
            raise Refused(f"{seat.name}’s seat is neither empty nor deserted.")
        held.log(f"Gave {seat.name}’s seat to a {'computer' if computer else 'postal'} player.")
        _hand_over(held, seat, Occupant.Kind.COMPUTER if computer else Occupant.Kind.POSTAL)


def release_seat(game_id: int, gm: User, seat_id: int) -> None:
    """Resign for a postal or computer player, who cannot do it on the site."""
    with lock_as_gm(game_id, gm) as held:
        seat = held.seat(seat_id)
        if seat.occupant is None or seat.user is not None:
            raise Refused("Only a postal or computer player’s seat can be released by the GM.")
        _vacate(held, seat)
        clock.wind(held)
        attendance.offer(held, seat, f"{seat.name} has left")


def _hand_over(held: Held, seat: Seat, kind: Occupant.Kind, user: User | None = None) -> None:
    tell.users(held, [seat.user], tell.Kind.SEAT, "your seat", "Someone else has taken over your seat.")
    _vacate(held, seat)
    # Someone who comes back gets no fresh time or allowance, or resigning would stall the game at will.
    is_return = user is not None and seat.occupants.filter(user=user).exists()
    occupy(held, seat, kind, user)
    if is_return:
        held.game.absences.filter(occupant__user=user).update(occupant=seat.occupant)
    tell.about_orders(held, [seat], tell.Kind.SEAT, "you have a seat", f"You are now playing as {seat.name}.")
    if seat.duty == Seat.Duty.AWAITED and not (seat.is_computer or is_return):
        clock.give_a_full_turn(held, f"{seat.name} has a new player, who gets a full turn.")
    clock.wind(held)


def _vacate(held: Held, seat: Seat) -> None:
    to_play = held.turn.actor_of(seat.name)
    if occupant := seat.occupant:
        if unprinted := [press.text for press in occupant.press.held()]:
            news = "You have left the seat, so this press of yours will not be printed:"
            tell.users(held, [seat.user], tell.Kind.SEAT, "your press", "\n\n".join([news, *unprinted]))
        occupant.left_at = held.now
        occupant.save(update_fields=["left_at"])
        StandingOrders.objects.filter(occupant=occupant).delete()
    seat.occupant, seat.waiting_faults = None, []
    seat.duty = Seat.Duty.AWAITED if to_play else Seat.Duty.NONE
    seat.save()
