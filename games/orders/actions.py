"""Sending orders. An order that gets a receipt is the order played, unless a later one replaces it."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from games.core import notify, validation
from games.core.errors import BadOrder, Late, Refused, Stale
from games.core.locking import LockedGame, lock, lock_as_gm
from games.correspondence.steps import PressDraft, file_press
from games.deadlines.steps import schedule_turn
from games.downtime import actions as downtime
from games.downtime.steps import excuses_lateness
from games.engine.errors import OrderError
from games.models import Occupant, Order, Person, Seat, TurnRef
from games.orders.queries import texts_of
from games.orders.steps import already_filed, file_order, orders_on_file, review_orders
from games.seats.steps import keep_seat
from games.turns.actions import resolve_if_ready
from nomicweb.players.models import User


def submit_order(
    game_id: int,
    person: Person,
    ref: TurnRef,
    text: str,
    *,
    ready: bool = False,
    insist: bool = False,
    letter: PressDraft | None = None,
    arrived_at: datetime | None = None,
    key: str = "",
) -> Order:
    """File an order, with any press, for the open turn or (where the game allows) a later one.

    An order that the engine refuses raises BadOrder, unless the player insists. If everyone is then ready
    and the game resolves early, the turn has been played by the time this returns. Lateness is judged by
    `arrived_at`, where that is known. A request with the `key` of the order last filed, such as the second
    half of a double click, gets that order back and changes nothing.
    """
    press = letter.cleaned() if letter else None
    with downtime.failure_is_downtime(game_id), lock(game_id) as locked:
        seat = locked.seat_of(person)
        if order := already_filed(locked, (s for s in locked.seats if s.is_held_by(person)), ref, key):
            return order
        order, _ = _submit(locked, seat, ref, text, ready, insist, Order.Source.PLAYER, arrived_at, key)
        if press is not None:
            file_press(locked, locked.occupant_of(person), press, ref.number)
        keep_seat(locked, seat)
    resolve_if_ready(locked)
    return order


def submit_plan(
    game_id: int,
    user: User,
    ref: TurnRef,
    texts: Mapping[int, str],
    *,
    ready: bool,
    insist: bool,
    arrived_at: datetime,
) -> dict[int, str | Refused]:
    """File the orders of a reply to a letter about the turn `ref`, giving each one's receipt or refusal.

    If that turn has closed, this raises Late or Stale, and none is filed even for a later turn.
    """
    results: dict[int, str | Refused] = {}
    with lock(game_id) as locked:
        seat = locked.seat_of(user)
        _require_open(locked, ref, arrived_at)
        for number, text in sorted(texts.items()):
            its_ref = locked.turn.ref if number == locked.turn.number else TurnRef(number)
            try:
                order, reading = _submit(
                    locked, seat, its_ref, text, ready, insist, Order.Source.MAIL, arrived_at, ""
                )
            except Refused as refusal:
                results[number] = refusal
            else:
                results[number] = notify.receipt_text(locked, order, reading, user)
                keep_seat(locked, seat)
    resolve_if_ready(locked)
    return results


def mark_ready(game_id: int, person: Person, receipt: str) -> Order:
    """Say that the order with this receipt is final, if it is still the one that counts in the open turn."""
    with lock(game_id) as locked:
        seat, turn = locked.seat_of(person), locked.turn
        locked.require_orders_open()
        order = orders_on_file(locked, turn).get(turn.actor_of(seat.name) or "", {}).get(turn.number)
        if order is None or order.receipt != receipt:
            raise Stale(
                "That is no longer your order on file, so nothing was changed. Look at the one that is."
            )
        order.ready, seat.duty = True, Seat.Duty.READY
        order.save(update_fields=["ready"])
        seat.save(update_fields=["duty"])
        schedule_turn(locked)
    resolve_if_ready(locked)
    return order


def enter_orders(
    game_id: int,
    gm: User,
    ref: TurnRef,
    orders: Mapping[int, str],
    *,
    later: Sequence[tuple[int, int, str]] = (),
    press: Sequence[tuple[int, PressDraft]] = (),
    insist: bool = False,
    arrived_at: datetime | None = None,
    key: str = "",
) -> None:
    """File what came by post, by seat id: all of it or none. `later` has seats, turns and orders."""
    letters = [(seat_id, draft.cleaned()) for seat_id, draft in press]
    entries = [(seat_id, ref, text) for seat_id, text in orders.items()]
    entries += [(seat_id, TurnRef(number), text) for seat_id, number, text in later]
    with downtime.failure_is_downtime(game_id), lock_as_gm(game_id, gm) as locked:
        if any(
            already_filed(locked, [locked.seat(seat_id)], its_ref, key) for seat_id, its_ref, _ in entries
        ):
            return
        _require_open(locked, ref, arrived_at)
        for seat_id, its_ref, text in entries:
            seat = locked.seat(seat_id)
            if seat.occupant is None or seat.is_computer:
                raise Refused(f"{seat.name} is {'a computer' if seat.occupant else 'an empty seat'}.")
            # A player who can be told of it must get the chance to replace it.
            ready = seat.occupant.plays_through_gm
            _submit(locked, seat, its_ref, text, ready, insist, Order.Source.GM, arrived_at, key)
            keep_seat(locked, seat)
            locked.log(f"Entered an order for {seat.name} for turn {its_ref.number}.")
        for seat_id, letter in letters:
            occupant = locked.seat(seat_id).occupant
            if occupant is None or occupant.kind != Occupant.Kind.POSTAL:
                raise Refused("Only a postal player’s press can be entered.")
            file_press(locked, occupant, letter)
            locked.log("Entered press for a postal player.")  # A name could give away unsigned press.
    resolve_if_ready(locked)


def _submit(
    locked: LockedGame,
    seat: Seat,
    ref: TurnRef,
    text: str,
    ready: bool,
    insist: bool,
    source: Order.Source,
    arrived_at: datetime | None,
    key: str,
) -> tuple[Order, str | OrderError]:
    turn, ahead = locked.turn, _require_open(locked, ref, arrived_at)
    actor = turn.actor_of(seat.name)
    if actor is None:
        raise Refused(f"It is not {seat.name}’s turn: {', '.join(turn.to_play)} is to play.")
    text = validation.order(text, locked.game.info)
    text, refusal = locked.rules.for_filing(locked.state, actor, text, ref.number - turn.number)
    # A refusal that allowed for the player's earlier orders would tell a GM what they are.
    earlier = texts_of(orders_on_file(locked, turn)[actor]) if ahead and source != Order.Source.GM else {}
    plan = {number: each for number, each in earlier.items() if number < ref.number} | {ref.number: text}
    reading = refusal or review_orders(locked, actor, plan)[ref.number]
    if isinstance(reading, OrderError) and not insist:
        raise BadOrder(reading)
    order = file_order(locked, seat, ref, text, reading, ready, source, key)
    schedule_turn(locked)
    return order, reading


def _require_open(locked: LockedGame, ref: TurnRef, arrived_at: datetime | None) -> bool:
    """Refuse a turn that takes no orders now, and say whether it is a later one than the open turn."""
    turn = locked.turn
    ahead = ref.revision == 0 and 0 < ref.number - turn.number <= locked.rules.turns_ahead(locked.state)
    if not ahead:
        locked.named_turn(ref)
        if turn.awaits_ruling or (turn.is_late(arrived_at or locked.now) and not excuses_lateness(locked)):
            raise Late(
                f"Too late: the deadline for turn {turn.number} has passed, so this order was not saved."
            )
    return ahead
