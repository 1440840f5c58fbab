"""Admitting a newcomer to a running game, where its rules allow."""

from games.actions import tell, texts, turns
from games.actions.joining import add_seat, check_has_not_ruled, check_welcome
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.refusals import Forbidden, Refused
from games.engine.adjustments import Admission, adjust
from games.engine.errors import SetupError
from games.models import Application, Occupant
from nomicweb.players.models import User

MOST_APPLICATIONS = 10


def apply_to_join(game_id: int, user: User, pseudonym: str, *, invitation: str = "") -> Application:
    with lock(game_id) as held:
        check_welcome(held, user, invitation)
        check_has_not_ruled(held, user)
        if held.game.applications.filter(user=user).exists():
            raise Refused("You have already asked to join.")
        application = _apply(held, pseudonym, user)
        tell.gms(held, "a newcomer asks to join", f"{application.name} asks to join the game.")
    return application


def propose_postal_newcomer(game_id: int, gm: User, pseudonym: str) -> Application:
    with lock_as_gm(game_id, gm) as held:
        return _apply(held, pseudonym, None)


def withdraw_application(game_id: int, user: User) -> None:
    with lock(game_id) as held:
        held.game.applications.filter(user=user).delete()


def consent(game_id: int, user: User, application_id: int) -> None:
    with lock(game_id) as held:
        seat, application = held.seat_of(user), _application(held, application_id)
        if not application.consents.contains(seat):
            application.consents.add(seat)
            held.log(f"{seat.name} consents to {application.name} joining.")
            if not _yet_to_consent(held, application):
                tell.gms(
                    held, "a newcomer can be admitted", f"Everyone consents to {application.name} joining."
                )


def admit(game_id: int, gm: User, application_id: int) -> None:
    with lock_as_gm(game_id, gm) as held:
        application = _application(held, application_id)
        if application.user == gm:
            raise Forbidden("That is your own request, so it needs a co-GM to admit you.")
        if _terms(held) == "by consent" and (waiting := _yet_to_consent(held, application)):
            raise Refused(f"Every player must consent first, and these have not: {', '.join(waiting)}.")
        admission = Admission(after=held.game.turns_played, player=application.name)
        try:
            held.move_to(adjust(held.rules, held.state, admission).state)
        except SetupError as error:
            raise Refused(str(error)) from error
        turns.record_adjustment(held, admission)
        kind = Occupant.Kind.ACCOUNT if application.user else Occupant.Kind.POSTAL
        add_seat(held, application.name, kind, application.user)
        held.game.size += 1
        held.game.standbys.filter(user=application.user_id).delete()
        held.log(f"Admitted {application.name}, who plays last in each round.")
        tell.everyone(
            held, tell.Kind.SEAT, "a newcomer", f"{application.name} has been admitted to the game."
        )
        application.delete()


def decline(game_id: int, gm: User, application_id: int) -> None:
    with lock_as_gm(game_id, gm) as held:
        application = _application(held, application_id)
        held.log(f"Declined to admit {application.name}.")
        tell.users(
            held, [application.user], tell.Kind.SEAT, "not admitted", "The GM has declined your request."
        )
        application.delete()


def _apply(held: Held, pseudonym: str, user: User | None) -> Application:
    terms = _terms(held)
    others = list(held.game.applications.values_list("name", flat=True))
    if len(others) >= MOST_APPLICATIONS:
        raise Refused(f"{MOST_APPLICATIONS} newcomers are already waiting for an answer.")
    name = texts.pseudonym(pseudonym, held.game.info, [*others, *(seat.name for seat in held.seats)])
    held.log(f"{name} asks to join the game.")
    if terms == "by consent":
        body = f"{name} can join only if every player consents. You can do so on the game’s page."
        tell.everyone(held, tell.Kind.SEAT, "a newcomer asks to join", body)
    return Application.objects.create(game=held.game, user=user, name=name)


def _terms(held: Held) -> str:
    terms = held.rules.admission(held.state) if held.game.turn_id else "closed"
    if terms == "closed":
        raise Refused("The rules allow no newcomer to this game now.")
    return terms


def _application(held: Held, application_id: int) -> Application:
    application = held.game.applications.filter(pk=application_id).first()
    if application is None:
        raise Refused("That request to join has been withdrawn or answered.")
    return application


def _yet_to_consent(held: Held, application: Application) -> list[str]:
    """Only a player with an account can consent on the site. The GM speaks for the rest."""
    given = set(application.consents.all())
    return [seat.name for seat in held.seats if seat.user and seat not in given]
