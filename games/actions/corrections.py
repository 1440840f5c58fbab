"""Putting a result right. The report that is replaced stays readable, and the record still replays."""

from datetime import datetime
from typing import Literal

import msgspec
from django.urls import reverse

from games import published
from games.actions import attendance, clock, tell, texts, turns
from games.actions.locking import Held, lock_as_gm
from games.actions.refusals import BadOrder, Refused, Stale
from games.engine.adjustments import Ending, Excuse, Refund, adjust
from games.engine.errors import OrderError, SetupError
from games.engine.protocol import ORDER_LIMIT
from games.models import Game, StandingOrders, Turn, TurnRef
from nomicweb.players.models import User


def rerun_turn(
    game_id: int, gm: User, ref: TurnRef, actor: str, text: str, reason: str, *, insist: bool = False
) -> None:
    """Change one order of the latest turn (to an NMR, if `text` is empty) and run it with the same draws."""
    with lock_as_gm(game_id, gm) as held:
        reason, order = texts.reason(reason), texts.line(text, "order", ORDER_LIMIT, required=False)
        old = _latest(held, ref)
        if actor not in old.to_play:
            raise Refused(f"{actor} did not play in turn {old.number}.")
        deadline, excused, had_ended = _later_deadline(held), _excused(held, old), held.game.turn_id is None
        coming_note = held.game.turn.note if held.game.turn else ""
        _supersede(held, old, reason)
        if order and not insist:
            try:
                held.rules.read(held.state, actor, order)
            except OrderError as error:
                raise BadOrder(error) from error
        orders = {ruling["actor"]: ruling["ordered"] for ruling in old.rulings} | {actor: order or None}
        turn = Turn(
            game=held.game,
            number=old.number,
            revision=old.revision + 1,
            round=old.round,
            to_play=old.to_play,
            opened_at=old.opened_at,
            deadline=old.deadline,
            note=old.note,
            played_orders={other: pk for other, pk in old.played_orders.items() if other != actor},
            entered_by_gm=sorted({*old.entered_by_gm, actor}),
        )
        turns.publish(
            held, turn, held.rules.resolve(held.state, orders, turns.chance_for(held, old.number), excused)
        )
        attendance.count(held, turn, excused)
        _readjust(held, old, turn)
        held.log(f"Ran turn {old.number} again, with {actor}’s order as “{order or 'NMR'}”. Reason: {reason}")
        if had_ended and held.rules.outcome(held.state) is None:
            _revive(held)
        turns.carry_on(held, turn, deadline, corrected=True)
        if held.game.turn and coming_note:
            held.turn.note = coming_note
            held.turn.save(update_fields=["note"])
        _review_seats(held)
        news = f"Turn {old.number} has been run again with a changed order. The GM’s reason: {reason}"
        report = published.as_text(held.game, published.reports(held.game, [turn], press=()))
        _tell_all(held, old, f"{news}\n\n{report}", reverse("games:report", args=[game_id, turn.number]))


def take_back_turn(game_id: int, gm: User, ref: TurnRef, reason: str) -> None:
    """Reopen the latest turn of a game that is played one at a time."""
    with lock_as_gm(game_id, gm) as held:
        reason, old = texts.reason(reason), _latest(held, ref)
        if held.game.info.simultaneous:
            raise Refused(
                "The orders have been revealed, so the turn cannot be reopened. Correct an order instead."
            )
        had_ended = held.game.turn_id is None
        _supersede(held, old, reason)
        held.game.adjustments.filter(after=old.number - 1, data__kind="excuse").delete()
        # The turn's own seed may be public, if an earlier correction revived the game.
        held.game.seeds.filter(after=old.number).update(after=old.number - 1)
        _readjust(held, old, None)
        held.log(f"Took back turn {old.number}. Reason: {reason}")
        if had_ended:
            _revive(held)
        turns.open_turn(held, held.game.schedule.deadline(held.now), corrected=True)
        _review_seats(held)
        _tell_all(held, old, f"Turn {old.number} has been taken back. The GM’s reason: {reason}")


def waive_fine(game_id: int, gm: User, ref: TurnRef, actor: str, reason: str) -> None:
    """Give back what an actor was fined in any published turn."""
    with lock_as_gm(game_id, gm) as held:
        game, reason = held.game, texts.reason(reason)
        turn = game.turns.published().filter(number=ref.number, revision=ref.revision).first()
        if turn is None or not _fine(turn, actor) or actor in turn.waived:
            raise Refused(f"{actor} has no fine to waive in turn {ref.number}.")
        player, amount = turn.to_play[actor], _fine(turn, actor)
        refund = Refund(after=game.turns_played, player=player, actor=actor, turn=turn.number, amount=amount)
        try:
            held.move_to(adjust(held.rules, held.state, refund).state)
        except SetupError as error:
            raise Refused(str(error)) from error
        turns.record_adjustment(held, refund)
        turn.waived.append(actor)
        turn.save(update_fields=["waived"])
        held.log(f"Waived {player}’s fine of {amount} in turn {turn.number}. Reason: {reason}")
        if outcome := held.rules.outcome(held.state):
            game.winners, game.outcome = list(outcome.winners), outcome.reason
        news = f"The GM has waived {player}’s fine in turn {turn.number}: {reason}\n\n{game.outcome}".rstrip()
        tell.everyone(held, tell.Kind.MESSAGE, "a fine is waived", news)


def end_game(
    game_id: int, gm: User, ref: TurnRef, result: Literal["drawn", "abandoned"], reason: str
) -> None:
    """End a game in play. Its pending orders are never revealed."""
    with lock_as_gm(game_id, gm) as held:
        held.named_turn(ref)
        ending = Ending(after=held.game.turns_played, result=result)
        held.log(f"Ended the game as {result}. Reason: {texts.reason(reason)}")
        turns.record_adjustment(held, ending)
        turns.drop_open_turn(held)
        turns.finish(held, ending.outcome)
        tell.what_next(held)


def _latest(held: Held, ref: TurnRef) -> Turn:
    game = held.game
    turn = game.turns.published().filter(number=game.turns_played, number__gt=0).first()
    if turn is None or turn.ref != ref:
        raise Stale(
            f"Only the latest turn can be corrected, and turn {ref.number} as you saw it is not that."
        )
    if game.adjustments.filter(data__kind="end").exists():
        raise Refused("The game was ended by its GM, so its turns stand.")
    return turn


def _supersede(held: Held, turn: Turn, reason: str) -> None:
    """Mark a report as replaced, and go back to the position before it."""
    attendance.discount(held, turn, _excused(held, turn))
    turn.status, turn.correction = Turn.Status.SUPERSEDED, reason
    turn.save(update_fields=["status", "correction"])
    turns.drop_open_turn(held)
    held.move_to(held.rules.restore(turn.before or {}))
    held.game.turns_played = turn.number - 1


def _readjust(held: Held, old: Turn, new: Turn | None) -> None:
    """Apply again what the GM did after the replaced turn. A waiver follows its fine, or lapses with it."""
    for row in held.game.adjustments.filter(after=old.number):
        adjustment = msgspec.structs.replace(row.value, after=held.game.turns_played)
        row.delete()
        if isinstance(adjustment, Refund) and adjustment.turn == old.number:
            if new is None or not _fine(new, adjustment.actor):
                continue
            adjustment = msgspec.structs.replace(adjustment, amount=_fine(new, adjustment.actor))
            new.waived.append(adjustment.actor)
        try:
            held.move_to(adjust(held.rules, held.state, adjustment).state)
        except SetupError as error:
            raise Refused(f"The correction would undo something done since: {error}") from error
        turns.record_adjustment(held, adjustment)


def _revive(held: Held) -> None:
    game = held.game
    game.status, game.finished_at, game.winners, game.outcome = Game.Status.RUNNING, None, [], ""
    turns.new_seed(held)
    held.log(f"The old seed is public, so the game goes on with a new one, whose hash is {game.seed_hash}.")


def _review_seats(held: Held) -> None:
    """A correction can undo a third NMR, or the ending that withdrew every offer."""
    attendance.withdraw_lapsed_offers(held)
    for seat in held.seats:
        if held.game.turn and seat.occupant is None and not seat.on_offer:
            attendance.offer(held, seat, f"{seat.name} has no player")


def _tell_all(held: Held, old: Turn, news: str, path: str = "") -> None:
    call = tell.call_for_orders(held)
    tell.everyone(
        held,
        tell.Kind.REPORT,
        "a correction",
        lambda user: f"{news}\n\n{call(user)}".rstrip(),
        path,
    )
    senders = set(held.game.orders.filter(turn_number__gt=old.number).values_list("occupant", flat=True))
    senders.update(StandingOrders.objects.filter(occupant__game=held.game).values_list("occupant", flat=True))
    if held.game.turn is not None:
        tell.about_orders(
            held,
            [seat for seat in held.seats if seat.occupant_id in senders],
            tell.Kind.ORDER_TROUBLE,
            "check your order",
            f"Turn {old.number} has been corrected. Your order is kept, but see that it still suits.",
        )
    tell.what_next(held, unless_told_by=tell.Kind.REPORT)


def _later_deadline(held: Held) -> datetime:
    """After a correction everyone has a full turn's time, or what they had if that was more."""
    return max(held.game.schedule.deadline(held.now), clock.present_deadline(held))


def _excused(held: Held, turn: Turn) -> frozenset[str]:
    before = (row.value for row in held.game.adjustments.filter(after=turn.number - 1))
    return frozenset(actor for each in before if isinstance(each, Excuse) for actor in each.actors)


def _fine(turn: Turn, actor: str) -> int:
    return sum(ruling["fines"] for ruling in turn.rulings if ruling["actor"] == actor)
