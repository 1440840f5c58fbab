"""Handing a seat over, and admitting a newcomer. A successor takes the position and nothing private."""

from games.ballots.steps import open_ballot
from games.core import notify, permissions, validation
from games.core.errors import Forbidden, Refused, setup_errors_refused
from games.core.locking import LockedGame, lock, lock_as_gm
from games.deadlines.steps import give_a_full_turn, schedule_turn
from games.engine.adjustments import Admission, adjust
from games.models import Application, Ballot, Game, Occupant, Seat, Standby, StandingOrders
from games.seats.links import claimable
from games.seats.steps import add_seat, check_may_sit, keep_seat, occupy, offer_seat
from games.turns.steps import admit_to_open_turn, record_adjustment
from nomicweb.players.models import User

MOST_APPLICATIONS = 10


def resign(game_id: int, user: User) -> None:
    with lock(game_id) as locked:
        seat = locked.seat_of(user)
        _vacate(locked, seat)
        schedule_turn(locked)
        offer_seat(locked, seat, f"{seat.name} has resigned")


def stand_by(game_id: int, user: User, *, invitation: str = "") -> None:
    with lock(game_id) as locked:
        check_may_sit(locked, user, invitation)
        permissions.reject_former_gm(user, locked.game)
        if locked.game.status == Game.Status.FINISHED:
            raise Refused("The game is over.")
        Standby.objects.get_or_create(game=locked.game, user=user)


def stand_down(game_id: int, user: User) -> None:
    with lock(game_id) as locked:
        locked.game.standbys.filter(user=user).delete()


def take_seat(game_id: int, user: User, seat_id: int, *, invitation: str = "") -> None:
    with lock(game_id) as locked:
        standby = locked.game.standbys.filter(user=user)
        check_may_sit(locked, user, locked.game.invitation if standby.exists() else invitation)
        permissions.reject_former_gm(user, locked.game)
        seat = locked.seat(seat_id)
        if not seat.on_offer:
            raise Refused(f"{seat.name}’s seat is not on offer now.")
        if locked.game.occupants.filter(user=user).exclude(seat=seat).exists():
            raise Refused("You have played another seat in this game, so you cannot take this one.")
        standby.delete()
        locked.game.applications.filter(user=user).delete()
        locked.log(f"A standby has taken over as {seat.name}.")
        _hand_over(locked, seat, Occupant.Kind.ACCOUNT, user)


def claim_seat(game_id: int, user: User, key: str) -> Seat:
    """The same player goes on with an account, so the seat keeps its orders, messages and deadline."""
    with lock(game_id) as locked:
        game, occupant = locked.game, claimable(locked.game, key)
        if occupant is None:
            raise Refused("This link has been used already, or its seat has changed hands.")
        check_may_sit(locked, user, game.invitation)
        # Until play begins here a GM knows no secret, as on a waiting list.
        if game.orders.exists() or game.messages.exists():
            permissions.reject_former_gm(user, game)
        if game.occupants.filter(user=user).exclude(seat=occupant.seat).exists():
            raise Refused("You have played another seat in this game, so you cannot take this one.")
        seat = locked.seat(occupant.seat_id)
        occupant.kind, occupant.user, seat.occupant = Occupant.Kind.ACCOUNT, user, occupant
        occupant.save(update_fields=["kind", "user"])
        game.standbys.filter(user=user).delete()
        game.applications.filter(user=user).delete()
        keep_seat(locked, seat)
        locked.log(f"{seat.name}’s player has claimed the seat, and now plays on the site.")
        notify.about_orders(locked, [seat], notify.Kind.SEAT, "your seat", f"You are playing as {seat.name}.")
    return seat


def fill_seat(game_id: int, gm: User, seat_id: int, *, computer: bool) -> None:
    """Give an empty or deserted seat to a computer player, or else to a postal one."""
    with lock_as_gm(game_id, gm) as locked:
        seat = locked.seat(seat_id)
        if not seat.on_offer:
            raise Refused(f"{seat.name}’s seat is neither empty nor deserted.")
        give_seat(locked, seat, Occupant.Kind.COMPUTER if computer else Occupant.Kind.POSTAL)


def give_seat(locked: LockedGame, seat: Seat, kind: Occupant.Kind) -> None:
    """For a GM or a ballot."""
    locked.log(f"Gave {seat.name}’s seat to a {kind} player.")
    _hand_over(locked, seat, kind)


def release_seat(game_id: int, gm: User, seat_id: int) -> None:
    """Resign for a postal or computer player, who cannot do it on the site."""
    with lock_as_gm(game_id, gm) as locked:
        seat = locked.seat(seat_id)
        if seat.occupant is None or seat.occupant.kind == Occupant.Kind.ACCOUNT:
            raise Refused("Only a postal or computer player’s seat can be released by the GM.")
        notify.users(locked, [seat.user], notify.Kind.SEAT, "your seat", "The GM has released your seat.")
        _vacate(locked, seat)
        schedule_turn(locked)
        offer_seat(locked, seat, f"{seat.name} has left")


def apply_to_join(game_id: int, user: User, pseudonym: str, *, invitation: str = "") -> Application:
    with lock(game_id) as locked:
        check_may_sit(locked, user, invitation)
        permissions.reject_former_gm(user, locked.game)
        if locked.game.applications.filter(user=user).exists():
            raise Refused("You have already asked to join.")
        application = _apply(locked, pseudonym, user)
        notify.gms(locked, "a newcomer asks to join", f"{application.name} asks to join the game.")
    return application


def propose_postal_newcomer(game_id: int, gm: User, pseudonym: str) -> Application:
    with lock_as_gm(game_id, gm) as locked:
        return _apply(locked, pseudonym, None)


def withdraw_application(game_id: int, user: User) -> None:
    with lock(game_id) as locked:
        locked.game.applications.filter(user=user).delete()
        locked.changed = True


def consent(game_id: int, user: User, application_id: int) -> None:
    with lock(game_id) as locked:
        seat, application = locked.seat_of(user), _application(locked, application_id)
        if not application.consents.contains(seat):
            application.consents.add(seat)
            locked.log(f"{seat.name} consents to {application.name} joining.")
            if not application.yet_to_consent(locked.seats):
                notify.gms(
                    locked, "a newcomer can be admitted", f"Everyone consents to {application.name} joining."
                )


def admit(game_id: int, gm: User, application_id: int) -> None:
    with lock_as_gm(game_id, gm) as locked:
        application = _application(locked, application_id)
        if application.user == gm:
            raise Forbidden("That is your own request, so it needs a co-GM to admit you.")
        if _admission(locked) == "by consent" and (waiting := application.yet_to_consent(locked.seats)):
            raise Refused(f"Every player must consent first, and these have not: {', '.join(waiting)}.")
        admit_newcomer(locked, application)


def admit_newcomer(locked: LockedGame, application: Application) -> None:
    """For a GM or a ballot."""
    locked.require_orders_open()
    admission = Admission(after=locked.game.turns_played, player=application.name)
    with setup_errors_refused():
        locked.move_to(adjust(locked.rules, locked.state, admission).state)
    record_adjustment(locked, admission)
    kind = Occupant.Kind.ACCOUNT if application.user else Occupant.Kind.POSTAL
    seat = add_seat(locked, application.name, kind, application.user)
    locked.game.size += 1
    locked.game.standbys.filter(user=application.user_id).delete()
    place = "" if locked.game.info.hand_run else ", who plays last in each round"
    locked.log(f"Admitted {application.name}{place}.")
    notify.everyone(
        locked, notify.Kind.SEAT, "a newcomer", f"{application.name} has been admitted to the game."
    )
    if locked.game.info.simultaneous:
        admit_to_open_turn(locked, seat)
        give_a_full_turn(locked, f"{seat.name} has joined, and gets a full turn.")
    application.delete()


def decline(game_id: int, gm: User, application_id: int) -> None:
    with lock_as_gm(game_id, gm) as locked:
        decline_newcomer(locked, _application(locked, application_id))


def decline_newcomer(locked: LockedGame, application: Application) -> None:
    """For a GM or a ballot."""
    locked.log(f"Declined to admit {application.name}.")
    body = f"{locked.decider} has declined your request."
    notify.users(locked, [application.user], notify.Kind.SEAT, "not admitted", body)
    application.delete()


def _hand_over(locked: LockedGame, seat: Seat, kind: Occupant.Kind, user: User | None = None) -> None:
    notify.users(locked, [seat.user], notify.Kind.SEAT, "your seat", "Someone else has taken over your seat.")
    _vacate(locked, seat)
    # Someone who comes back gets no fresh time or allowance, or resigning would stall the game at will.
    is_return = user is not None and seat.occupants.filter(user=user).exists()
    occupy(locked, seat, kind, user)
    if is_return:
        locked.game.absences.filter(occupant__user=user).update(occupant=seat.occupant)
    notify.about_orders(
        locked, [seat], notify.Kind.SEAT, "you have a seat", f"You are now playing as {seat.name}."
    )
    if seat.duty == Seat.Duty.AWAITED and not (seat.is_computer or is_return):
        give_a_full_turn(locked, f"{seat.name} has a new player, who gets a full turn.")
    schedule_turn(locked)


def _vacate(locked: LockedGame, seat: Seat) -> None:
    to_play = locked.turn.actor_of(seat.name) and not locked.turn.awaits_ruling
    if occupant := seat.occupant:
        if unprinted := [press.text for press in occupant.press.held()]:
            news = "You have left the seat, so this press of yours will not be printed:"
            notify.users(locked, [seat.user], notify.Kind.SEAT, "your press", "\n\n".join([news, *unprinted]))
        occupant.left_at = locked.now
        occupant.save(update_fields=["left_at"])
        StandingOrders.objects.filter(occupant=occupant).delete()
    seat.occupant, seat.waiting_faults = None, []
    seat.duty = Seat.Duty.AWAITED if to_play else Seat.Duty.NONE
    seat.save()


def _apply(locked: LockedGame, pseudonym: str, user: User | None) -> Application:
    terms = _admission(locked)
    others = list(locked.game.applications.values_list("name", flat=True))
    if len(others) >= MOST_APPLICATIONS:
        raise Refused(f"{MOST_APPLICATIONS} newcomers are already waiting for an answer.")
    name = validation.pseudonym(pseudonym, locked.game.info, [*others, *(seat.name for seat in locked.seats)])
    locked.log(f"{name} asks to join the game.")
    if locked.game.run_by_players:
        rule = Ballot.Rule.EVERYONE if terms == "by consent" else Ballot.Rule.MAJORITY
        open_ballot(
            locked, Ballot(question=Ballot.Question.ADMIT, subject=name, text=f"Admit {name}", rule=rule)
        )
    elif terms == "by consent":
        body = f"{name} can join only if every player consents. You can do so on the game’s page."
        notify.everyone(locked, notify.Kind.SEAT, "a newcomer asks to join", body)
    return Application.objects.create(game=locked.game, user=user, name=name)


def _admission(locked: LockedGame) -> str:
    terms = locked.rules.admission(locked.state) if locked.game.turn_id else "closed"
    if terms == "closed":
        raise Refused("The rules allow no newcomer to this game now.")
    return terms


def _application(locked: LockedGame, application_id: int) -> Application:
    application = locked.game.applications.filter(pk=application_id).first()
    if application is None:
        raise Refused("That request to join has been withdrawn or answered.")
    return application
