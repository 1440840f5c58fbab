"""Starting a game with no GM, filling it, a rematch, and clearing away those that nobody wants."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.core import notify, permissions, validation
from games.core.errors import Busy, Refused, Stale
from games.core.locking import TASK_WAIT, LockedGame, lock
from games.lobby import actions as lobby
from games.lobby.steps import add_computers, add_to_list, discard_game, start_if_full, use_club_rules
from games.models import Game, Occupant
from games.schedule import DAY, WEEK
from games.turns.actions import DESERTED
from games.turns.steps import end_early
from nomicweb.players.models import User, lock_account

SHORTEST_TURN = timedelta(minutes=1)
LONGEST_IDLE = timedelta(days=30)
"""Of a waiting list or a pause. A running game ends sooner, by its NMRs."""
KEPT_FOR_A_REMATCH = (
    *("title", "kind", "size", "team_sizes", "network", "turn_length", "time_zone", "follows_calendar"),
    *("is_unlisted", "anonymous_press", "private_letters", "table_talk", "identities", "computer_strength"),
    "club",
)


def host_game(
    user: User, draft: Game, name: str, *, computers: int = 0, in_teams: bool = False, key: str = ""
) -> Game:
    """Open an unsaved game, with its host seated under that pseudonym. It starts when it is full.

    A request with the `key` of an earlier one, such as the second half of a double click, gets that game.
    """
    lobby.fill_in_draft(draft, in_teams=in_teams)
    info = draft.info
    name = validation.pseudonym(name, info, ())
    draft.title = draft.title.strip() or f"{name}’s game of {info.title}"[: lobby.TITLE_LIMIT]
    draft.time_zone = user.time_zone
    if not SHORTEST_TURN <= draft.turn_length <= WEEK:
        raise Refused("A turn must last between a minute and a week.")
    lobby.check_draft(draft)
    if computers >= draft.size:
        raise Refused(f"A game for {draft.size} has room for you and {draft.size - 1} more.")
    with transaction.atomic():
        lock_account(user)
        if key and (repeated := user.games_hosted.filter(request_key=key).first()):
            return repeated
        draft.request_key = key
        with _opened(user, draft, by_invitation=draft.is_unlisted) as locked:
            add_to_list(locked, name, "", Occupant.Kind.ACCOUNT, user)
            add_computers(locked, computers)
    return locked.game


def fill_with_computers(game_id: int, user: User) -> None:
    with lock(game_id) as locked:
        permissions.check_is_host(user, locked.game)
        if locked.game.status == Game.Status.OPEN:  # Otherwise it has just filled, or this is a double click.
            add_computers(locked, locked.game.size - len(locked.seats))
            start_if_full(locked)


def start_now(game_id: int, user: User) -> None:
    with lock(game_id) as locked:
        permissions.check_is_host(user, locked.game)
        if locked.game.status == Game.Status.OPEN:
            lobby.start_as_it_is(locked)


def rematch(game_id: int, user: User) -> Game:
    """Offer the same game again, or accept the offer. Each player keeps their pseudonym and team."""
    with lock(game_id) as locked:
        old, seat = locked.game, locked.seat_of(user)
        if not old.run_by_players or old.status != Game.Status.FINISHED:
            raise Refused("A rematch follows a finished game that had no GM.")
        locked.changed = True
        if again := Game.objects.filter(rematch_of=old).first():
            if not permissions.has_seat(user, again):
                lobby.join(again.pk, user, seat.name, team=seat.team, invitation=again.invitation)
            return again
        draft = Game(rematch_of=old, **{field: getattr(old, field) for field in KEPT_FOR_A_REMATCH})
        draft.options = {key: value for key, value in old.options_in().items() if key != "teams"}
        if old.matches.exists():
            draft.title = f"A friendly game of {old.info.title}"[: lobby.TITLE_LIMIT]
        lobby.check_draft(draft)
        with _opened(user, draft, by_invitation=True) as new:
            add_to_list(new, seat.name, seat.team, Occupant.Kind.ACCOUNT, user)
            for other in filter(lambda other: other.is_computer, locked.seats):
                add_to_list(new, other.name, other.team, Occupant.Kind.COMPUTER)
        others = (other.user for other in locked.seats if other != seat)
        notify.users(locked, others, notify.Kind.SEAT, "a rematch", f"{seat.name} offers a rematch.")
    return new.game


def clear_idle_games() -> None:
    """Delete a waiting list, and abandon a paused game, that nobody has touched for a month."""
    idle = Game.objects.real().filter(
        run_by_players=True,
        status__in=[Game.Status.OPEN, Game.Status.PAUSED],
        updated_at__lt=timezone.now() - LONGEST_IDLE,
    )
    for game_id in list(idle.values_list("pk", flat=True)):
        with suppress(Stale, Busy), lock(game_id, TASK_WAIT) as locked:
            if not idle.filter(pk=game_id).exists():
                continue
            if locked.game.turn:
                locked.log(f"The game has been paused for {LONGEST_IDLE.days} days, so it is abandoned.")
                end_early(locked, "abandoned", DESERTED)
                notify.what_next(locked)
            else:
                body = f"Nobody has joined for {LONGEST_IDLE.days} days, so the waiting list is closed."
                notify.everyone(locked, notify.Kind.SEAT, "closed", body, "/me/")
                discard_game(locked)


@contextmanager
def _opened(host: User, draft: Game, *, by_invitation: bool) -> Iterator[LockedGame]:
    """Save the game, let the caller seat its first players, and start it if they fill it."""
    permissions.check_may_host(host)
    if draft.club:
        permissions.check_clubs_allowed()
        permissions.check_is_member(host, draft.club)
        draft.is_unlisted, by_invitation = draft.club.is_unlisted, True
        use_club_rules(draft)
    draft.host, draft.run_by_players, draft.early_resolution = host, True, True
    draft.invitation = secrets.token_urlsafe(12) if by_invitation else ""
    draft.absence_days = draft.absence_days if draft.turn_length >= DAY else 0
    draft.created_at = draft.updated_at = timezone.now()
    draft.save(force_insert=True)
    with lock(draft.pk) as locked:
        locked.log(f"Opened for {draft.size} players, with {draft.schedule.describe()} and no GM.")
        yield locked
        start_if_full(locked)
