"""Opening a game, filling its waiting list, and starting it."""

import secrets
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.core import notify, permissions, validation
from games.core.errors import Refused, setup_errors_refused
from games.core.locking import LockedGame, lock, lock_as_gm
from games.engine.info import TEAM_COLOURS, Info
from games.engine.registry import GAMES, check_options
from games.house_rules.steps import check_house
from games.lobby.steps import add_to_list, begin_game, discard_game, put_in_team, start_if_full
from games.models import Game, Occupant, Seat
from games.seats.steps import check_may_sit
from network.models import Network
from nomicweb.players.models import User
from nomicweb.players.zones import zone_names

TITLE_LIMIT = 80
LONGEST_TURN = timedelta(days=90)


def open_game(gm: User, draft: Game, *, by_invitation: bool = False) -> Game:
    """Put an unsaved game on the waiting list. A game on a network gets London 1999 unless it names one."""
    permissions.check_may_open_games(gm)
    check_draft(draft)
    draft.invitation = secrets.token_urlsafe(12) if by_invitation else ""
    draft.created_at = draft.updated_at = timezone.now()
    with transaction.atomic():
        draft.save(force_insert=True)
        draft.gms.add(gm)
        with lock_as_gm(draft.pk, gm) as locked:
            locked.log(
                f"Opened the game for {draft.size} players, with deadlines {draft.schedule.describe()}."
            )
    return locked.game


def fill_in_draft(draft: Game, *, in_teams: bool) -> None:
    """Give an unsaved game with no GM what a short form leaves out: the usual options, and two even teams."""
    if draft.kind not in GAMES.automatic:
        unknown = f"There is no game called “{draft.kind[:40]}”"
        fault = "A hand-run game needs a GM" if draft.kind in GAMES else unknown
        raise Refused(f"{fault}. Choose from {', '.join(GAMES.automatic)}.")
    info = draft.info
    draft.options = info.usual_options | draft.options
    if in_teams or (info.teams == "always" and draft.size > len(TEAM_COLOURS)):
        draft.team_sizes = {"Red": draft.size - draft.size // 2, "Blue": draft.size // 2}


def check_draft(draft: Game) -> None:
    """Tidy an unsaved game, or refuse it."""
    if draft.kind not in GAMES:
        raise Refused(f"There is no game called “{draft.kind}”.")
    draft.title = validation.line(draft.title, "title", TITLE_LIMIT)
    _check_size(draft.info, draft.size, draft.team_sizes)
    if draft.time_zone not in zone_names():
        raise Refused(f"“{draft.time_zone}” is not the name of a time zone, such as Europe/London.")
    if (draft.weekday is None) != (draft.clock_time is None):
        raise Refused("A weekly deadline needs both a day and a time.")
    if not timedelta(seconds=1) <= draft.turn_length <= LONGEST_TURN:
        raise Refused(f"A turn must last between a second and {LONGEST_TURN.days} days.")
    for option in draft.info.options:
        if option.is_text and isinstance(text := draft.options.get(option.key), str):
            draft.options[option.key] = validation.paragraphs(text, "text", option.most, required=False)
    with setup_errors_refused():
        draft.options = check_options(draft.info, draft.options)
    draft.network = (draft.network or Network.objects.default()) if draft.info.on_network else None
    if draft.network and (reason := draft.rules_class.withheld_on(draft.network.graph)):
        raise Refused(f"{draft.info.title} cannot be played on {draft.network}. {reason}")
    if "house" in draft.options and (house := check_house(draft, draft.options.pop("house"))):
        draft.options["house"] = house


def resize(game_id: int, gm: User, size: int, team_sizes: Mapping[str, int] | None = None) -> None:
    with lock_as_gm(game_id, gm) as locked:
        locked.require_waiting_list()
        team_sizes = dict(team_sizes or {})
        _check_size(locked.game.info, size, team_sizes)
        if size < len(locked.seats):
            raise Refused(
                f"{len(locked.seats)} players have joined. Remove some before making it a game for {size}."
            )
        locked.game.size, locked.game.team_sizes = size, team_sizes
        places = Counter(team_sizes)
        for seat in locked.seats:
            places[seat.team] -= 1
            if seat.team and places[seat.team] < 0:
                seat.team = ""
                seat.save(update_fields=["team"])
        locked.log(f"Changed the size to {size} players.")
        start_if_full(locked)


def start_game(game_id: int, gm: User) -> None:
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        start_as_it_is(locked)


def start_as_it_is(locked: LockedGame) -> None:
    """For a GM or a host: start with those who have joined, if the game can be played by that many."""
    locked.require_waiting_list()
    game = locked.game
    if game.team_sizes and len(locked.seats) < game.size:
        raise Refused(f"The teams need {game.size} players, and {len(locked.seats)} have joined.")
    _check_size(game.info, len(locked.seats), game.team_sizes)
    game.size = len(locked.seats)
    locked.log("Started the game.")
    begin_game(locked)


def join(game_id: int, user: User, pseudonym: str, *, team: str = "", invitation: str = "") -> Seat:
    with lock(game_id) as locked:
        check_may_sit(locked, user, invitation)
        seat = add_to_list(locked, pseudonym, team, Occupant.Kind.ACCOUNT, user)
        start_if_full(locked)
    return seat


def leave(game_id: int, user: User) -> None:
    with lock(game_id) as locked:
        locked.require_waiting_list()
        seat = locked.seat_of(user)
        others = [other.user for other in locked.seats if other.user and other != seat]
        if locked.game.run_by_players and not others:
            discard_game(locked)
            return
        if locked.game.host_id == user.pk:
            locked.game.host = others[0]
        seat.delete()
        locked.changed = True


def choose_team(game_id: int, user: User, team: str) -> None:
    with lock(game_id) as locked:
        put_in_team(locked, locked.seat_of(user), team)


def assign_team(game_id: int, gm: User, seat_id: int, team: str) -> None:
    with lock_as_gm(game_id, gm) as locked:
        seat = locked.seat(seat_id)
        put_in_team(locked, seat, team)
        locked.log(f"Put {seat.name} in {f'the {team} team' if team else 'no team'}.")


def seat_player(game_id: int, gm: User, pseudonym: str, *, computer: bool = False, team: str = "") -> Seat:
    """Put a postal player, who has no account, or a computer player on the waiting list."""
    with lock_as_gm(game_id, gm) as locked:
        seat = add_to_list(
            locked, pseudonym, team, Occupant.Kind.COMPUTER if computer else Occupant.Kind.POSTAL
        )
        locked.log(f"Seated {seat.name}, a {'computer' if computer else 'postal'} player.")
        start_if_full(locked)
    return seat


def remove_player(game_id: int, gm: User, seat_id: int) -> None:
    with lock_as_gm(game_id, gm) as locked:
        locked.require_waiting_list()
        seat = locked.seat(seat_id)
        locked.log(f"Removed {seat.name} from the waiting list.")
        notify.users(
            locked, [seat.user], notify.Kind.SEAT, "removed", "The GM has taken you off the waiting list."
        )
        seat.delete()


def _check_size(info: Info, size: int, team_sizes: Mapping[str, int]) -> None:
    if size not in info.sizes:
        raise Refused(f"{info.title} is for {info.sizes_in_words} players, not {size}.")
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
