"""The steps of a turn's life: opening it, publishing it, and carrying on from it."""

import secrets
from datetime import datetime
from typing import Any

import msgspec

from games.actions import clock, filing, standing, tell
from games.actions.locking import Held
from games.engine import adjustments
from games.engine.chance import Chance, commitment
from games.engine.errors import OrderError
from games.engine.protocol import Outcome, Step
from games.models import Adjustment, Game, Seat, Seed, Turn


def new_seed(held: Held) -> Chance:
    """Commit to 256 fresh bits for the turns not yet played."""
    game, secret = held.game, secrets.token_hex(32)
    game.seed_hash = commitment(secret)
    Seed.objects.create(game=game, after=game.turns_played, secret=secret, published_hash=game.seed_hash)
    return Chance(secret)


def chance_for(held: Held, number: int) -> Chance:
    return Chance(held.game.seeds.filter(after__lt=number).latest("id").secret)


def record_adjustment(held: Held, adjustment: adjustments.Adjustment) -> None:
    data = msgspec.to_builtins(adjustment)
    Adjustment.objects.create(game=held.game, after=data.pop("after"), data=data)


def publish(held: Held, turn: Turn, step: Step[Any]) -> None:
    """Fill in a turn's report and move the game on. The caller saves the turn."""
    game = held.game
    turn.before = game.position or None
    held.move_to(step.state)
    game.turns_played = turn.number
    turn.status = Turn.Status.PUBLISHED
    turn.published_at = held.now
    turn.due_at = turn.think_at = turn.remind_at = turn.updated_at = None
    turn.failures = 0
    turn.position, turn.standings = game.position, game.standings
    turn.rulings, turn.events = msgspec.to_builtins(step.rulings), msgspec.to_builtins(step.events)


def carry_on(held: Held, turn: Turn, deadline: datetime, *, corrected: bool = False) -> None:
    """Save a published turn, having ended the game or opened the next."""
    if outcome := held.rules.outcome(held.state):
        finish(held, outcome)
    else:
        open_turn(held, deadline, corrected=corrected)
        turn.next_deadline = held.turn.deadline
    turn.save()


def open_turn(held: Held, deadline: datetime, *, corrected: bool = False) -> None:
    """Open the next turn. After a correction nothing is played until its writer has looked again."""
    game = held.game
    number = game.turns_played + 1
    replaced = list(game.turns.filter(number=number).values_list("published_at", flat=True))
    turn = game.turn = Turn(
        game=game,
        number=number,
        revision=len(replaced),
        is_correction=any(replaced),
        round=held.rules.round(held.state),
        to_play=dict(held.rules.to_play(held.state)),
        opened_at=held.now,
    )
    plans = filing.plans(held, turn)
    duties = {player: _duty(held, actor, plans[actor], corrected) for actor, player in turn.to_play.items()}
    _set_duties(held, duties)
    if not corrected and not game.info.simultaneous:
        standing.use_standing_orders(held)
    clock.set_deadline(held, deadline)  # This is what saves the turn.
    game.turn = turn


def drop_open_turn(held: Held) -> None:
    """Withdraw the open turn. Its orders stay on file, since they name it only by number."""
    turn, held.game.turn = held.game.turn, None
    if turn is not None:
        turn.status, turn.note = Turn.Status.SUPERSEDED, ""
        turn.due_at = turn.think_at = turn.remind_at = None
        turn.save()
    _set_duties(held, {})


def finish(held: Held, outcome: Outcome) -> None:
    game = held.game
    game.status, game.finished_at = Game.Status.FINISHED, held.now
    game.turn = game.time_left = None
    game.winners, game.outcome = list(outcome.winners), outcome.reason
    _set_duties(held, {})
    game.seats.filter(on_offer=True).update(on_offer=False)
    game.applications.all().delete()
    game.press.held().update(published_at=held.now)
    held.changed = True


def _duty(held: Held, actor: str, plan: filing.Plan, corrected: bool) -> Seat.Duty:
    """Where an actor stands as a turn opens. Warns its writer of orders sent ahead that are now illegal."""
    turn = held.turn
    seat = held.seat_named(turn.to_play[actor])
    # A computer sends nothing ahead, so its order was for a position that a correction has replaced.
    if not plan or seat.is_computer:
        return Seat.Duty.AWAITED
    readings = filing.review(held, actor, filing.texts_of(plan))
    errors = {number: error for number, error in readings.items() if isinstance(error, OrderError)}
    if errors:
        faults = "\n".join(
            f"Turn {number}, “{plan[number].text}”: {error}" for number, error in errors.items()
        )
        tell.about_orders(
            held,
            [seat],
            tell.Kind.ORDER_TROUBLE,
            "an order on file is now illegal",
            f"{faults}\n\nUnless you change it, it will be amended and you will be fined.",
        )
    if turn.number not in plan:
        return Seat.Duty.AWAITED
    # Where players take turns, an order is on file this early only if the turn before was taken back.
    unchanged = held.game.info.simultaneous and not corrected
    ready = unchanged and plan[turn.number].ready and turn.number not in errors
    return Seat.Duty.READY if ready else Seat.Duty.SENT


def _set_duties(held: Held, duties: dict[str, Seat.Duty]) -> None:
    for duty in Seat.Duty:
        seats = [seat for seat in held.seats if duties.get(seat.name, Seat.Duty.NONE) == duty != seat.duty]
        for seat in seats:
            seat.duty, seat.waiting_faults = duty, []
        if seats:
            Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(duty=duty, waiting_faults=[])
