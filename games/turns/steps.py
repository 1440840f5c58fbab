"""Opening a turn, publishing it, and finishing a game."""

import secrets
from collections.abc import Mapping, Set
from datetime import datetime
from typing import Any, Literal

import msgspec
from django.urls import reverse

from games.core import news, notify, permissions
from games.core.errors import Refused
from games.core.locking import LockedGame
from games.deadlines.steps import schedule_turn, set_deadline
from games.engine import adjustments
from games.engine.chance import Chance, commitment
from games.engine.errors import OrderError, SetupError
from games.engine.protocol import Outcome, Step, Verdict
from games.house_rules.steps import bring_into_force
from games.models import Adjustment, Game, Seat, Seed, Turn
from games.orders.queries import Plan, texts_of
from games.orders.steps import orders_on_file, orders_to_play, review_orders
from games.waiting_orders.steps import use_waiting_orders


def new_seed(locked: LockedGame) -> Chance:
    """Commit to 256 fresh bits for the turns not yet played."""
    game, secret = locked.game, secrets.token_hex(32)
    game.seed_hash = commitment(secret)
    Seed.objects.create(game=game, after=game.turns_played, secret=secret, published_hash=game.seed_hash)
    return Chance(secret)


def chance_for(locked: LockedGame, turn: Turn) -> Chance:
    seed = Seed.objects.filter(game=locked.game, after__lt=turn.number).latest("id")
    return Chance(seed.secret, locked.game.draws_in(turn.number) if turn.is_imported else None)


def record_adjustment(locked: LockedGame, adjustment: adjustments.Adjustment) -> None:
    data = msgspec.to_builtins(adjustment)
    Adjustment.objects.create(game=locked.game, after=data.pop("after"), data=data)


def enact_amendments(locked: LockedGame) -> None:
    for amendment in bring_into_force(locked):
        record_adjustment(locked, amendment)


def adjudicate(
    locked: LockedGame,
    turn: Turn,
    orders: Mapping[str, str | None],
    excused: Set[str],
    verdict: Verdict | None = None,
) -> Step[Any]:
    """Ask the engine. A verdict is stored as that turn's ruling, in place of any earlier one."""
    if verdict is None:
        return locked.rules.resolve(locked.state, orders, chance_for(locked, turn), excused)
    locked.game.adjustments.filter(after=turn.number - 1, data__kind="ruling").delete()
    record_adjustment(locked, adjustments.GMRuling(after=turn.number - 1, verdict=verdict))
    try:
        return locked.rules.resolve_as_ruled(locked.state, orders, verdict)
    except SetupError as error:
        raise Refused(str(error)) from error


def close_turn(locked: LockedGame) -> None:
    """At a hand-run game's deadline: fix the entries, stop the clock and call a GM to rule."""
    game, turn = locked.game, locked.turn
    turn.played_orders = {actor: order.pk for actor, order in orders_to_play(locked, turn).items()}
    turn.closed_at, turn.deadline, turn.remind_at, turn.failures = turn.deadline, None, None, 0
    _set_duties(locked, {})
    schedule_turn(locked)
    closed = (
        f"Turn {turn.number} has closed, with {len(turn.played_orders)} of {len(turn.to_play)} entries in."
    )
    locked.log(closed)
    news.post(locked, closed)
    if judges := [gm for gm in locked.gms if permissions.may_rule(gm, game)]:
        body, path = (
            f"{closed} You can now read them.",
            reverse("admin:games_game_act", args=[game.pk, "rule"]),
        )
        notify.users(locked, judges, notify.Kind.GM, f"turn {turn.number} awaits your ruling", body, path)
    else:
        body = f"{closed} A GM who has played cannot rule, so the game needs a co-GM, or the site’s owner."
        notify.owner_and_gms(locked, f"turn {turn.number} awaits a ruling", body)


def admit_to_open_turn(locked: LockedGame, seat: Seat) -> None:
    """Where all order at once, a newcomer plays from the turn that is open."""
    locked.turn.to_play = dict(locked.rules.to_play(locked.state))
    if locked.turn.actor_of(seat.name):
        seat.duty = Seat.Duty.AWAITED
        seat.save(update_fields=["duty"])
    schedule_turn(locked)


def publish_turn(locked: LockedGame, turn: Turn, step: Step[Any]) -> None:
    """Fill in a turn's report and move the game on. The caller saves the turn."""
    game = locked.game
    turn.before = game.position or None
    locked.move_to(step.state)
    game.turns_played = turn.number
    turn.status = Turn.Status.PUBLISHED
    turn.published_at, turn.deadline = locked.now, turn.deadline or turn.closed_at
    turn.due_at = turn.think_at = turn.remind_at = turn.updated_at = None
    turn.failures = 0
    turn.position, turn.standings = game.position, game.standings
    turn.rulings, turn.events = msgspec.to_builtins(step.rulings), msgspec.to_builtins(step.events)


def open_next_or_finish(
    locked: LockedGame, turn: Turn, deadline: datetime, *, corrected: bool = False
) -> None:
    """Save a published turn, having ended the game or opened the next."""
    enact_amendments(locked)
    if outcome := locked.rules.outcome(locked.state):
        finish_game(locked, outcome)
    else:
        open_turn(locked, deadline, corrected=corrected)
        turn.next_deadline = locked.turn.deadline
    turn.save()


def open_turn(locked: LockedGame, deadline: datetime, *, corrected: bool = False) -> None:
    """Open the next turn. After a correction nothing is played until its writer has looked again."""
    game = locked.game
    number = game.turns_played + 1
    replaced = list(game.turns.filter(number=number).values_list("published_at", flat=True))
    turn = game.turn = Turn(
        game=game,
        number=number,
        revision=len(replaced),
        is_correction=any(replaced),
        round=locked.rules.round(locked.state),
        to_play=dict(locked.rules.to_play(locked.state)),
        opened_at=locked.now,
    )
    plans = orders_on_file(locked, turn)
    duties = {player: _duty(locked, actor, plans[actor], corrected) for actor, player in turn.to_play.items()}
    _set_duties(locked, duties)
    if not corrected and not game.info.simultaneous:
        use_waiting_orders(locked)
    set_deadline(locked, deadline)  # This is what saves the turn.
    game.turn = turn


def drop_open_turn(locked: LockedGame) -> None:
    """Withdraw the open turn. Its orders stay on file, since they name it only by number."""
    turn, locked.game.turn = locked.game.turn, None
    if turn is not None:
        turn.status, turn.note = Turn.Status.SUPERSEDED, ""
        turn.due_at = turn.think_at = turn.remind_at = None
        turn.save()
    _set_duties(locked, {})


def end_early(locked: LockedGame, result: Literal["drawn", "abandoned"], reason: str = "") -> None:
    """End a game that its rules have not ended. Its pending orders are never revealed."""
    ending = adjustments.Ending(after=locked.game.turns_played, result=result)
    record_adjustment(locked, ending)
    drop_open_turn(locked)
    finish_game(locked, Outcome((), reason) if reason else ending.outcome)
    news.post(locked, "The game is over.")


def finish_game(locked: LockedGame, outcome: Outcome) -> None:
    game = locked.game
    game.status, game.finished_at = Game.Status.FINISHED, locked.now
    game.turn = game.time_left = None
    game.winners, game.outcome = list(outcome.winners), outcome.reason
    _set_duties(locked, {})
    game.seats.filter(on_offer=True).update(on_offer=False)
    game.applications.all().delete()
    game.press.held().update(published_at=locked.now)
    locked.changed = True


def _duty(locked: LockedGame, actor: str, plan: Plan, corrected: bool) -> Seat.Duty:
    """Where an actor stands as a turn opens. Warns its writer of orders sent ahead that are now illegal."""
    turn = locked.turn
    seat = locked.seat_named(turn.to_play[actor])
    # A computer sends nothing ahead, so its order was for a position that a correction has replaced.
    if not plan or seat.is_computer:
        return Seat.Duty.AWAITED
    readings = review_orders(locked, actor, texts_of(plan))
    errors = {number: error for number, error in readings.items() if isinstance(error, OrderError)}
    if errors:
        faults = "\n".join(
            f"Turn {number}, “{plan[number].text}”: {error}" for number, error in errors.items()
        )
        notify.about_orders(
            locked,
            [seat],
            notify.Kind.ORDER_TROUBLE,
            "an order on file is now illegal",
            f"{faults}\n\nUnless you change it, it will be amended and you will be fined.",
        )
    if turn.number not in plan:
        return Seat.Duty.AWAITED
    # Where players take turns, an order is on file this early only if the turn before was taken back.
    unchanged = locked.game.info.simultaneous and not corrected
    ready = unchanged and plan[turn.number].ready and turn.number not in errors
    return Seat.Duty.READY if ready else Seat.Duty.SENT


def _set_duties(locked: LockedGame, duties: dict[str, Seat.Duty]) -> None:
    for duty in Seat.Duty:
        seats = [seat for seat in locked.seats if duties.get(seat.name, Seat.Duty.NONE) == duty != seat.duty]
        for seat in seats:
            seat.duty, seat.waiting_faults = duty, []
        if seats:
            Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(duty=duty, waiting_faults=[])
