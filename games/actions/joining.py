"""The waiting list."""

from django.utils.crypto import constant_time_compare

from games.actions import tell, texts
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.opening import start_if_full
from games.actions.refusals import Forbidden, Refused
from games.models import Message, Occupant, Seat
from nomicweb.players.models import User

Kind = Occupant.Kind


def join(game_id: int, user: User, pseudonym: str, *, team: str = "", invitation: str = "") -> Seat:
    with lock(game_id) as held:
        check_welcome(held, user, invitation)
        seat = _enrol(held, pseudonym, team, Kind.ACCOUNT, user)
        start_if_full(held)
    return seat


def leave(game_id: int, user: User) -> None:
    with lock(game_id) as held:
        held.require_waiting_list()
        held.seat_of(user).delete()
        held.changed = True


def choose_team(game_id: int, user: User, team: str) -> None:
    with lock(game_id) as held:
        _put_in_team(held, held.seat_of(user), team)


def assign_team(game_id: int, gm: User, seat_id: int, team: str) -> None:
    with lock_as_gm(game_id, gm) as held:
        seat = held.seat(seat_id)
        _put_in_team(held, seat, team)
        held.log(f"Put {seat.name} in {f'the {team} team' if team else 'no team'}.")


def seat_player(game_id: int, gm: User, pseudonym: str, *, computer: bool = False, team: str = "") -> Seat:
    """Put a postal player, who has no account, or a computer player on the waiting list."""
    with lock_as_gm(game_id, gm) as held:
        seat = _enrol(held, pseudonym, team, Kind.COMPUTER if computer else Kind.POSTAL)
        held.log(f"Seated {seat.name}, a {'computer' if computer else 'postal'} player.")
        start_if_full(held)
    return seat


def remove_player(game_id: int, gm: User, seat_id: int) -> None:
    with lock_as_gm(game_id, gm) as held:
        held.require_waiting_list()
        seat = held.seat(seat_id)
        held.log(f"Removed {seat.name} from the waiting list.")
        tell.users(held, [seat.user], tell.Kind.SEAT, "removed", "The GM has taken you off the waiting list.")
        seat.delete()


def check_welcome(held: Held, user: User, invitation: str) -> None:
    game = held.game
    if game.is_practice or (
        game.invitation and not constant_time_compare(invitation.strip(), game.invitation)
    ):
        raise Forbidden("This game is by invitation. Ask its GM for the link.")
    if held.is_seated(user):
        raise Refused("You already have a seat in this game.")


def check_has_not_ruled(held: Held, user: User) -> None:
    """Otherwise a GM could read the players' messages and correct their turns, and then play against them."""
    if user in held.gms or held.game.log.filter(gm=user).exists():
        raise Forbidden("You are a GM of this game, so you can take a seat only from its waiting list.")
    if (
        user.is_superuser
        and held.game.messages.filter(channel=Message.Channel.TO_GM).exclude(occupant__user=user).exists()
    ):
        raise Forbidden(
            "As the site’s owner you can read what this game’s players have written to its GM, "
            "so you cannot take a seat in it now."
        )


def add_seat(held: Held, name: str, kind: Kind, user: User | None = None, *, guest_key: str = "") -> Seat:
    seats = held.seats
    seat = Seat.objects.create(game=held.game, name=name)
    seats.append(seat)
    occupy(held, seat, kind, user, guest_key=guest_key)
    return seat


def occupy(held: Held, seat: Seat, kind: Kind, user: User | None = None, *, guest_key: str = "") -> None:
    seat.occupant = Occupant.objects.create(
        game=held.game, seat=seat, kind=kind, user=user, guest_key=guest_key, joined_at=held.now
    )
    seat.on_offer = False
    seat.save()
    held.changed = True


def _enrol(held: Held, pseudonym: str, team: str, kind: Kind, user: User | None = None) -> Seat:
    held.require_waiting_list()
    if len(held.seats) >= held.game.size:
        raise Refused("The game is full.")
    seat = add_seat(
        held, texts.pseudonym(pseudonym, held.game.info, (seat.name for seat in held.seats)), kind, user
    )
    if team:
        _put_in_team(held, seat, team)
    return seat


def _put_in_team(held: Held, seat: Seat, team: str) -> None:
    held.require_waiting_list()
    if team and team not in held.game.team_sizes:
        raise Refused(f"This game has no {team} team.")
    if (
        team
        and sum(other.team == team for other in held.seats if other != seat) >= held.game.team_sizes[team]
    ):
        raise Refused(f"The {team} team is full.")
    seat.team = team
    seat.save(update_fields=["team"])
    held.changed = True
