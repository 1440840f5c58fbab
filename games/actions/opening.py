"""Opening a game, and starting it."""

import secrets
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.actions import tell, texts, turns
from games.actions.locking import Held, lock_as_gm
from games.actions.refusals import Forbidden, Refused
from games.engine.errors import SetupError
from games.engine.info import TEAM_COLOURS, Info
from games.engine.registry import GAMES, check_options
from games.models import Game, Turn
from network.models import Network
from nomicweb.players.models import User
from nomicweb.players.zones import zone_names

TITLE_LIMIT = 80
LONGEST_TURN = timedelta(days=90)


def open_game(gm: User, draft: Game, *, by_invitation: bool = False) -> Game:
    """Put an unsaved game on the waiting list. A game on a network gets London 1999 unless it names one."""
    if not gm.is_gm:
        raise Forbidden("Only a GM can open a game.")
    check_draft(draft)
    draft.invitation = secrets.token_urlsafe(12) if by_invitation else ""
    draft.created_at = draft.updated_at = timezone.now()
    with transaction.atomic():
        draft.save(force_insert=True)
        draft.gms.add(gm)
        with lock_as_gm(draft.pk, gm) as held:
            held.log(f"Opened the game for {draft.size} players, with deadlines {draft.schedule.describe()}.")
    return held.game


def check_draft(draft: Game) -> None:
    """Tidy an unsaved game, or refuse it."""
    if draft.kind not in GAMES:
        raise Refused(f"There is no game called “{draft.kind}”.")
    draft.title = texts.line(draft.title, "title", TITLE_LIMIT)
    _check_size(draft.info, draft.size, draft.team_sizes)
    if draft.time_zone not in zone_names():
        raise Refused(f"“{draft.time_zone}” is not the name of a time zone, such as Europe/London.")
    if (draft.weekday is None) != (draft.clock_time is None):
        raise Refused("A weekly deadline needs both a day and a time.")
    if not timedelta(seconds=1) <= draft.turn_length <= LONGEST_TURN:
        raise Refused(f"A turn must last between a second and {LONGEST_TURN.days} days.")
    try:
        draft.options = check_options(draft.info, draft.options)
    except SetupError as error:
        raise Refused(str(error)) from error
    draft.network = (draft.network or Network.objects.default()) if draft.info.on_network else None
    if draft.network and not draft.rules_class.offered_on(draft.network.graph):
        raise Refused(f"{draft.info.title} cannot be played on {draft.network}.")


def resize(game_id: int, gm: User, size: int, team_sizes: Mapping[str, int] | None = None) -> None:
    with lock_as_gm(game_id, gm) as held:
        held.require_waiting_list()
        team_sizes = dict(team_sizes or {})
        _check_size(held.game.info, size, team_sizes)
        if size < len(held.seats):
            raise Refused(
                f"{len(held.seats)} players have joined. Remove some before making it a game for {size}."
            )
        held.game.size, held.game.team_sizes = size, team_sizes
        places = Counter(team_sizes)
        for seat in held.seats:
            places[seat.team] -= 1
            if seat.team and places[seat.team] < 0:
                seat.team = ""
                seat.save(update_fields=["team"])
        held.log(f"Changed the size to {size} players.")
        start_if_full(held)


def start_game(game_id: int, gm: User) -> None:
    """Start with those who have joined, if the game can be played by that many."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        held.require_waiting_list()
        game = held.game
        if game.team_sizes and len(held.seats) < game.size:
            raise Refused(f"The teams need {game.size} players, and {len(held.seats)} have joined.")
        _check_size(game.info, len(held.seats), game.team_sizes)
        game.size = len(held.seats)
        held.log("Started the game.")
        begin(held)


def start_if_full(held: Held) -> None:
    if held.game.start_when_full and len(held.seats) == held.game.size:
        begin(held)


def begin(held: Held) -> None:
    """The gamestart. A game that already has `players`, as a sandbox does, keeps their order."""
    game = held.game
    chance = turns.new_seed(held)
    if game.team_sizes:
        game.options = {**game.options, "teams": _teams(held)}
    game.rules_version = game.rules_version or game.info.versions[-1]
    try:
        names = [seat.name for seat in held.seats]
        game.players = game.players or list(game.rules_class.seating(names, game.options, chance))
        step = held.rules.set_up(game.setup, chance)
    except SetupError as error:
        raise Refused(f"The game cannot start: {error}") from error
    game.status, game.started_at = Game.Status.RUNNING, held.now
    gamestart = Turn(game=game, number=0, round=0, opened_at=held.now)
    turns.publish(held, gamestart, step)
    turns.carry_on(held, gamestart, game.schedule.deadline(held.now))
    held.gm = None
    held.log(f"Gamestart. The seed’s SHA-256 hash is {game.seed_hash}.")
    tell.gamestart(held)


def _teams(held: Held) -> dict[str, list[str]]:
    """Put those who chose no team wherever there is room."""
    places = Counter(held.game.team_sizes) - Counter(seat.team for seat in held.seats)
    spare = sorted(places.elements(), key=TEAM_COLOURS.index)
    for seat in held.seats:
        if not seat.team:
            seat.team = spare.pop(0)
            seat.save(update_fields=["team"])
    colours = [colour for colour in TEAM_COLOURS if colour in held.game.team_sizes]
    return {colour: [seat.name for seat in held.seats if seat.team == colour] for colour in colours}


def _check_size(info: Info, size: int, team_sizes: Mapping[str, int]) -> None:
    if size not in info.sizes:
        *some, last = map(str, info.sizes)
        sizes = f"{', '.join(some)} or {last}" if some else last
        raise Refused(f"{info.title} is for {sizes} players, not {size}.")
    if not team_sizes:
        if info.teams == "always" and size > len(TEAM_COLOURS):
            raise Refused(
                f"With more than {len(TEAM_COLOURS)} players, {info.title} needs the size of each team."
            )
        return
    if info.teams == "never":
        raise Refused(f"{info.title} is not played in teams.")
    if len(team_sizes) < 2 or not set(team_sizes) <= set(TEAM_COLOURS) or min(team_sizes.values()) < 1:
        raise Refused(f"There must be at least two teams from {', '.join(TEAM_COLOURS)}, each with a player.")
    if sum(team_sizes.values()) != size:
        raise Refused(f"The teams add up to {sum(team_sizes.values())} players, and the game is for {size}.")
