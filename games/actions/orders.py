"""Sending orders. An order that gets a receipt is the order played, unless a later one replaces it."""

from collections.abc import Mapping
from datetime import datetime

from games.actions import attendance, clock, downtime, filing, heartbeat, press, texts
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.refusals import BadOrder, Late, Refused, Stale
from games.actions.resolving import resolve_if_ready
from games.engine.errors import OrderError
from games.engine.protocol import ORDER_LIMIT
from games.models import Occupant, Order, Person, Seat, TurnRef
from nomicweb.players.models import User


def submit_order(
    game_id: int,
    person: Person,
    ref: TurnRef,
    text: str,
    *,
    ready: bool = False,
    insist: bool = False,
    letter: press.Letter | None = None,
    arrived_at: datetime | None = None,
) -> Order:
    """File an order, with any press, for the open turn or (where the game allows) a later one.

    An order that the engine refuses raises BadOrder, unless the player insists. If everyone is then ready
    and the game resolves early, the turn has been played by the time this returns. Lateness is judged by
    `arrived_at`, where that is known.
    """
    with heartbeat.failure_is_downtime(game_id), lock(game_id) as held:
        seat = held.seat_of(person)
        order = _submit(held, seat, ref, text, ready, insist, Order.Source.PLAYER, arrived_at)
        if letter is not None:
            press.file_letter(held, held.occupant_of(person), letter, ref.number)
        attendance.is_back(held, seat)
    resolve_if_ready(held)
    return order


def mark_ready(game_id: int, person: Person, receipt: str) -> Order:
    """Say that the order with this receipt is final, if it is still the one that counts in the open turn."""
    with lock(game_id) as held:
        seat, turn = held.seat_of(person), held.turn
        order = filing.plans(held, turn)[turn.actor_of(seat.name) or ""].get(turn.number)
        if order is None or order.receipt != receipt:
            raise Stale(
                "That is no longer your order on file, so nothing was changed. Look at the one that is."
            )
        order.ready, seat.duty = True, Seat.Duty.READY
        order.save(update_fields=["ready"])
        seat.save(update_fields=["duty"])
        clock.wind(held)
    resolve_if_ready(held)
    return order


def enter_orders(
    game_id: int,
    gm: User,
    ref: TurnRef,
    orders: Mapping[int, str],
    *,
    insist: bool = False,
    arrived_at: datetime | None = None,
) -> None:
    """File orders that came by post, by seat id: all of them or none."""
    with heartbeat.failure_is_downtime(game_id), lock_as_gm(game_id, gm) as held:
        for seat_id, text in orders.items():
            seat = held.seat(seat_id)
            if seat.occupant is None or seat.is_computer:
                raise Refused(f"{seat.name} is {'a computer' if seat.occupant else 'an empty seat'}.")
            # A player with an account must get the chance to replace it, so only a postal one is ready.
            ready = seat.occupant.kind == Occupant.Kind.POSTAL
            _submit(held, seat, ref, text, ready, insist, Order.Source.GM, arrived_at)
            attendance.is_back(held, seat)
            held.log(f"Entered an order for {seat.name} for turn {ref.number}.")
    resolve_if_ready(held)


def _submit(
    held: Held,
    seat: Seat,
    ref: TurnRef,
    text: str,
    ready: bool,
    insist: bool,
    source: Order.Source,
    arrived_at: datetime | None,
) -> Order:
    turn = held.turn
    ahead = ref.revision == 0 and 0 < ref.number - turn.number <= held.rules.turns_ahead(held.state)
    if not ahead:
        held.named_turn(ref)
        if turn.is_late(arrived_at or held.now) and not downtime.excuses_lateness(held):
            raise Late(
                f"Too late: the deadline for turn {turn.number} has passed, so this order was not saved."
            )
    actor = turn.actor_of(seat.name)
    if actor is None:
        raise Refused(f"It is not {seat.name}’s turn: {', '.join(turn.to_play)} is to play.")
    text = texts.line(text, "order", ORDER_LIMIT)
    text, refusal = held.rules.for_filing(held.state, actor, text, ref.number - turn.number)
    # A refusal that allowed for the player's earlier orders would tell a GM what they are.
    earlier = filing.texts_of(filing.plans(held, turn)[actor]) if ahead and source != Order.Source.GM else {}
    plan = {number: each for number, each in earlier.items() if number < ref.number} | {ref.number: text}
    reading = refusal or filing.review(held, actor, plan)[ref.number]
    if isinstance(reading, OrderError) and not insist:
        raise BadOrder(reading)
    order = filing.file_order(held, seat, ref, text, reading, ready, source)
    clock.wind(held)
    return order
