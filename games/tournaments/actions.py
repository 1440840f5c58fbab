"""Opening a tournament, entering it, and moving it on."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.core import permissions, validation
from games.core.errors import Busy, Refused, Stale
from games.core.locking import REQUEST_WAIT, TASK_WAIT, locked_row
from games.engine.registry import GAMES, info_for
from games.lobby import actions as lobby
from games.models import Tournament
from games.tournaments.steps import advance, game_for, tell, withdraw_the_departed
from nomicweb.players.models import User, lock_account

logger = logging.getLogger(__name__)

TITLE_LIMIT = 50
MOST_UNFINISHED = 5
SIZES: dict[str, range] = {Tournament.Format.KNOCKOUT: range(4, 65), Tournament.Format.LEAGUE: range(3, 13)}


def kinds() -> list[str]:
    return [slug for slug, rules in GAMES.automatic.items() if 2 in rules.info.sizes]


def open_tournament(user: User, draft: Tournament, *, key: str = "") -> Tournament:
    permissions.check_may_organise(user, draft.club)
    draft.title, draft.organiser = validation.line(draft.title, "title", TITLE_LIMIT), user
    if draft.size not in (sizes := SIZES[draft.format]):
        raise Refused(f"A {draft.format} is for {sizes[0]} to {sizes[-1]} players.")
    if draft.kind not in kinds():
        raise Refused("A tournament needs a game for two.")
    lobby.check_draft(game := game_for(draft))
    draft.network, draft.seed, draft.request_key = game.network, secrets.token_hex(32), key
    draft.created_at = timezone.now()
    with transaction.atomic():
        lock_account(user)
        if key and (repeated := user.tournaments.filter(request_key=key).first()):
            return repeated
        if user.tournaments.filter(finished_at=None).count() >= MOST_UNFINISHED:
            raise Refused(f"The limit is {MOST_UNFINISHED} unfinished tournaments of your own.")
        draft.save(force_insert=True)
    return draft


def enter(tournament_id: int, user: User, pseudonym: str) -> None:
    with _lock(tournament_id) as tournament:
        if tournament.entrants.filter(user=user).exists():
            return
        permissions.check_may_enter(user, tournament)
        _require_entries_open(tournament)
        withdraw_the_departed(tournament)
        names = list(tournament.entrants.values_list("name", flat=True))
        tournament.entrants.create(
            user=user, name=validation.pseudonym(pseudonym, info_for(tournament.kind), names)
        )
        if len(names) + 1 == tournament.size:
            advance(tournament)


def withdraw(tournament_id: int, user: User) -> None:
    """Once it has begun, they play no further game. One that is under way still counts."""
    with _lock(tournament_id) as tournament:
        if not tournament.round:
            tournament.entrants.filter(user=user).delete()
        elif not tournament.finished_at:
            tournament.entrants.filter(user=user).update(has_withdrawn=True)


def start(tournament_id: int, user: User) -> None:
    with _lock(tournament_id) as tournament:
        permissions.check_runs_tournament(user, tournament)
        if tournament.round:
            return  # It has just filled, or this is a double click.
        withdraw_the_departed(tournament)
        if tournament.entrants.count() < (least := SIZES[tournament.format][0]):
            raise Refused(f"A {tournament.format} needs at least {least} players.")
        advance(tournament)


def cancel(tournament_id: int, user: User) -> None:
    with _lock(tournament_id) as tournament:
        permissions.check_runs_tournament(user, tournament)
        _require_entries_open(tournament)
        tell(
            tournament,
            list(tournament.entrants.all()),
            "cancelled",
            "Its organiser has cancelled it.",
            "/me/",
        )
        tournament.delete()


def advance_tournaments() -> None:
    for tournament_id in list(Tournament.objects.filter(is_due=True).values_list("pk", flat=True)):
        try:
            with _lock(tournament_id, TASK_WAIT) as tournament:
                tournament.is_due = False
                advance(tournament)
        except (Stale, Busy):
            continue
        except Exception:  # It is tried again, and holds up no other.
            logger.exception("Tournament %s cannot open its next game", tournament_id)


def _require_entries_open(tournament: Tournament) -> None:
    if tournament.round or tournament.finished_at:
        raise Refused("The tournament has already begun.")


@contextmanager
def _lock(tournament_id: int, wait: timedelta = REQUEST_WAIT) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = locked_row(Tournament.objects.filter(pk=tournament_id), "tournament", wait)
        yield tournament
        if tournament.pk:
            tournament.save()
