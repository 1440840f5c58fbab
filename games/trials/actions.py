"""Trying a proposal in a practice game, and by self-play within a budget."""

import logging
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import msgspec
from django.db.models import F
from django.utils import timezone

from games.core import permissions
from games.core.club_locking import lock_club
from games.core.errors import Refused, Stale
from games.engine.registry import GAMES
from games.lobby.actions import fill_in_draft
from games.models import Club, Game, Guest, Proposal, Trial
from games.practice.actions import start_practice
from games.rulesets.changes import read_changes
from games.rulesets.plan import Plan
from games.trials.queries import MOST_PAIRS, MOST_SECONDS, games_changed_by
from games.trials.runner import Job, Pair
from nomicweb.players.models import User

logger = logging.getLogger(__name__)

SLICE_SECONDS = 5
LONGEST_SLICE = timedelta(minutes=2)
"""By the clock. On a busy machine a slice gets little of the processor."""
COST_OF_A_FAILURE = 20
MOST_WAITING = 3
"""Of one club's trials."""


def practise(guest: Guest, proposal: Proposal, kind: str) -> Game:
    """Against computers, under the club's rules as the proposal would leave them."""
    return start_practice(guest, _draft(kind, _house_with(proposal, kind)))


def ask_for_self_play(club_id: int, user: User, number: int, kind: str) -> None:
    """One trial serves every member."""
    permissions.check_clubs_allowed()
    with lock_club(club_id) as locked:
        locked.member(user)
        proposal = locked.club.proposals.get(number=number)
        with_it = _house_with(proposal, kind)
        if proposal.trials.filter(game=kind).exists():
            return
        if Trial.objects.filter(proposal__club=club_id, due_at__isnull=False).count() >= MOST_WAITING:
            raise Refused(
                f"The computers are trying {MOST_WAITING} of the club’s proposals. Ask when one is done."
            )
        drafts = [_draft(kind, house) for house in (Plan(locked.club, []).house(kind), with_it)]
        options = [draft.options for draft in drafts]
        proposal.trials.create(game=kind, size=drafts[0].size, options=options, due_at=locked.now)
        locked.changed = True


def _house_with(proposal: Proposal, kind: str) -> dict[str, object]:
    if not proposal.is_undecided:
        raise Stale("The proposal has been decided.")
    if kind not in games_changed_by(proposal):
        raise Refused("The proposal does not change that game.")
    return Plan(proposal.club, read_changes(proposal.changes)).house(kind)


def _draft(kind: str, house: dict[str, object]) -> Game:
    draft = Game(kind=kind, size=GAMES[kind].info.usual_size, options={"house": house} if house else {})
    fill_in_draft(draft, in_teams=False)
    return draft


def play_a_slice() -> None:
    """Of the trial that has waited longest. It holds no lock, and a slice that is lost is played again."""
    now = timezone.now()
    trial = Trial.objects.filter(due_at__lte=now).order_by("due_at").first()
    claimed = now + 2 * LONGEST_SLICE
    if trial is None or not Trial.objects.filter(pk=trial.pk, due_at=trial.due_at).update(due_at=claimed):
        return
    pairs = _run(trial)
    played = trial.pairs + msgspec.to_builtins([pair.games for pair in pairs])
    seconds = trial.seconds + (pairs[-1].seconds if pairs else COST_OF_A_FAILURE)
    is_done = len(played) >= MOST_PAIRS or seconds >= MOST_SECONDS
    Trial.objects.filter(pk=trial.pk, due_at=claimed).update(
        pairs=played, seconds=seconds, due_at=None if is_done else timezone.now()
    )
    Club.objects.filter(proposals=trial.proposal_id).update(edition=F("edition") + 1)


def _run(trial: Trial) -> list[Pair]:
    numbers = list(range(len(trial.pairs) + 1, MOST_PAIRS + 1))
    job = Job(
        trial.game, trial.size, trial.options, numbers, min(SLICE_SECONDS, MOST_SECONDS - trial.seconds)
    )
    try:
        printed = subprocess.run(
            [sys.executable, "-m", "games.trials.runner"],
            input=msgspec.json.encode(job),
            capture_output=True,
            check=True,
            cwd=Path(__file__).parents[2],
            timeout=LONGEST_SLICE.total_seconds(),
        ).stdout
    except subprocess.TimeoutExpired as error:
        printed = error.stdout or b""
    except subprocess.CalledProcessError as error:
        logger.error("Self-play failed in trial %s: %s", trial.pk, error.stderr.decode(errors="replace"))
        printed = error.stdout
    return [msgspec.json.decode(line, type=Pair) for line in printed.splitlines()]
