"""Adding to a waiting list, and the gamestart."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from games.core import notify, validation
from games.core.errors import Refused
from games.core.locking import LockedGame
from games.engine.errors import SetupError
from games.engine.info import TEAM_COLOURS
from games.engine.names import name_key
from games.models import Game, Occupant, Seat, Turn
from games.rulesets.queries import rules_for
from games.seats.steps import add_seat
from games.turns.steps import new_seed, open_next_or_finish, publish_turn
from nomicweb.notices.models import ChatHook
from nomicweb.players.models import User

MACHINES = ("Colossus", "Pegasus", "Atlas", "Edsac", "Deuce", "Mercury", "Titan")


def add_to_list(
    locked: LockedGame, pseudonym: str, team: str, kind: Occupant.Kind, user: User | None = None
) -> Seat:
    locked.require_waiting_list()
    if len(locked.seats) >= locked.game.size:
        raise Refused("The game is full.")
    seat = add_seat(
        locked,
        validation.pseudonym(pseudonym, locked.game.info, (seat.name for seat in locked.seats)),
        kind,
        user,
    )
    if team:
        put_in_team(locked, seat, team)
    return seat


def put_in_team(locked: LockedGame, seat: Seat, team: str) -> None:
    locked.require_waiting_list()
    if team and team not in locked.game.team_sizes:
        raise Refused(f"This game has no {team} team.")
    if (
        team
        and sum(other.team == team for other in locked.seats if other != seat) >= locked.game.team_sizes[team]
    ):
        raise Refused(f"The {team} team is full.")
    seat.team = team
    seat.save(update_fields=["team"])
    locked.changed = True


def add_computers(locked: LockedGame, number: int) -> None:
    taken = {name_key(seat.name) for seat in locked.seats}
    names = (name for name in computer_names() if name_key(name) not in taken)
    for name in islice(names, number):
        add_to_list(locked, name, "", Occupant.Kind.COMPUTER)


def computer_names() -> Iterator[str]:
    return (f"{name}{mark if mark > 1 else ''}" for mark in count(1) for name in MACHINES)


def discard_game(locked: LockedGame) -> None:
    """Delete a game that never started."""
    ChatHook.objects.filter(topic=locked.game.topic).delete()
    Game.objects.filter(pk=locked.game.pk).delete()
    locked.changed = False


def use_club_rules(game: Game) -> None:
    """For a club's game that has not started."""
    game.club_rules_edition, house = rules_for(game)
    game.set_starting_house(house)


def start_if_full(locked: LockedGame) -> None:
    if locked.game.start_when_full and len(locked.seats) == locked.game.size:
        begin_game(locked)


def begin_game(locked: LockedGame) -> None:
    """The gamestart. A game that already has `players`, as a sandbox does, keeps their order."""
    game = locked.game
    if game.club_id:
        use_club_rules(game)
    chance = new_seed(locked)
    if game.team_sizes:
        game.options = {**game.options, "teams": _teams(locked)}
    game.rules_version = game.rules_version or game.info.versions[-1]
    try:
        names = [seat.name for seat in locked.seats]
        game.players = game.players or list(game.rules_class.seating(names, game.options, chance))
        step = locked.rules.set_up(game.setup, chance)
    except SetupError as error:
        raise Refused(f"The game cannot start: {error}") from error
    game.status, game.started_at = Game.Status.RUNNING, locked.now
    gamestart = Turn(game=game, number=0, round=0, opened_at=locked.now)
    publish_turn(locked, gamestart, step)
    open_next_or_finish(locked, gamestart, game.schedule.deadline(locked.now))
    locked.gm = None
    locked.log(f"Gamestart. The seed’s SHA-256 hash is {game.seed_hash}.")
    notify.gamestart(locked)


def _teams(locked: LockedGame) -> dict[str, list[str]]:
    """Put those who chose no team wherever there is room."""
    places = Counter(locked.game.team_sizes) - Counter(seat.team for seat in locked.seats)
    spare = sorted(places.elements(), key=TEAM_COLOURS.index)
    for seat in locked.seats:
        if not seat.team:
            seat.team = spare.pop(0)
            seat.save(update_fields=["team"])
    colours = [colour for colour in TEAM_COLOURS if colour in locked.game.team_sizes]
    return {colour: [seat.name for seat in locked.seats if seat.team == colour] for colour in colours}
