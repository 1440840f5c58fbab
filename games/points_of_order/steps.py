"""Giving a player what a Speaker's answer awards, or taking it."""

from typing import Any

from games.core import news, notify
from games.core.errors import Refused, setup_errors_refused
from games.core.locking import TASK_WAIT, LockedGame, lock
from games.deadlines.steps import give_a_full_turn, schedule_turn
from games.engine import adjustments
from games.house_rules.steps import set_aside_orders
from games.models import Game, Seat
from games.rulesets.changes import Award
from games.turns.steps import record_adjustment


def check_award(game: Game, award: Award) -> None:
    _state_after(LockedGame(game), award)


def make_award(award: Award, reason: str) -> None:
    """The caller holds the club's lock. An order on file that it makes illegal costs no fine."""
    with lock(award.game, TASK_WAIT) as locked:
        before = locked.state
        locked.move_to(_state_after(locked, award))
        record_adjustment(locked, award.after(locked.game.turns_played))
        story = f"{reason} {award}."
        locked.log(story, announcement=True)
        notify.everyone(locked, notify.Kind.MESSAGE, "the Speaker has ruled", story)
        news.post(locked, story)
        for seat in set_aside_orders(locked, locked.rules, before, "The Speaker’s ruling has"):
            seat.duty = Seat.Duty.AWAITED
            seat.save(update_fields=["duty"])
            give_a_full_turn(locked, "The Speaker’s ruling has set an order aside.")
            schedule_turn(locked)


def _state_after(locked: LockedGame, award: Award) -> Any:
    if locked.game.turn_id is None:
        raise Refused("That game is no longer in play.")
    with setup_errors_refused():
        return adjustments.adjust(locked.rules, locked.state, award.after(locked.game.turns_played)).state
