"""Celery's way in. Each task checks again under the game's lock, so it may be lost, doubled or retried."""

from typing import Any

from celery import shared_task
from celery.signals import task_prerun
from django.core.management import call_command

from games.accounts import actions as accounts
from games.ballots import actions as ballots
from games.computer_players import actions as computer_players
from games.core.site import refresh_identity
from games.downtime import actions as downtime
from games.hosting import actions as hosting
from games.models import Game
from games.practice import actions as practice
from games.proposals import actions as proposals
from games.results import actions as results
from games.tournaments import actions as tournaments
from games.trials import actions as trials
from games.turns import actions as turn_actions
from games.zine import actions as zine
from nomicweb.inbound import actions as inbound
from nomicweb.notices import outbox

RUSH = 100
"""When this many turns are due they share tasks, since carrying each alone would add a tenth to the work."""
TURNS_TO_A_TASK = 10


@task_prerun.connect
def _read_the_sites_name(sender: Any, **_: Any) -> None:
    if not sender.request.is_eager:
        refresh_identity()


@shared_task
def sweep() -> None:
    downtime.beat(downtime.SWEEP)
    downtime.wait_for_the_web()
    while due := turn_actions.claim("due_at"):
        size = 1 if len(due) < RUSH else TURNS_TO_A_TASK
        for first in range(0, len(due), size):
            resolve.delay(due[first : first + size])
        if len(due) < turn_actions.BATCH:
            break
    if due := turn_actions.claim("think_at"):
        real = set(Game.objects.real().filter(pk__in=dict(due)).values_list("pk", flat=True))
        for game_id, turn_id in due:
            (think if game_id in real else think_in_practice).delay(game_id, turn_id)


@shared_task
def resolve(turns: list[tuple[int, int]]) -> None:
    for game_id, turn_id in turns:
        turn_actions.resolve_turn(game_id, turn_id)


@shared_task
def think(game_id: int, turn_id: int) -> None:
    computer_players.think(game_id, turn_id)


@shared_task
def think_in_practice(game_id: int, turn_id: int) -> None:
    computer_players.think(game_id, turn_id)


@shared_task
def count_ballots() -> None:
    ballots.count_due_ballots()


@shared_task
def update_results() -> None:
    results.update_results()
    tournaments.advance_tournaments()


@shared_task
def advance_clubs() -> None:
    proposals.advance_due_clubs()


@shared_task
def self_play() -> None:
    trials.play_a_slice()


@shared_task
def tidy() -> None:
    turn_actions.send_reminders()
    practice.delete_expired_practice()


@shared_task
def publish_issues() -> None:
    zine.publish_due_issues()


@shared_task
def prune() -> None:
    """Delete what would otherwise pile up on a site that nobody tends."""
    call_command("clearsessions")
    outbox.prune()
    inbound.prune()
    downtime.prune_outages()
    hosting.clear_idle_games()
    accounts.delete_seatless_guests()
