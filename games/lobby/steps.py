"""The gamestart."""

from collections import Counter

from games.core import notify
from games.core.errors import Refused
from games.core.locking import LockedGame
from games.engine.errors import SetupError
from games.engine.info import TEAM_COLOURS
from games.models import Game, Turn
from games.turns.steps import new_seed, open_next_or_finish, publish_turn


def start_if_full(locked: LockedGame) -> None:
    if locked.game.start_when_full and len(locked.seats) == locked.game.size:
        begin_game(locked)


def begin_game(locked: LockedGame) -> None:
    """The gamestart. A game that already has `players`, as a sandbox does, keeps their order."""
    game = locked.game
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
