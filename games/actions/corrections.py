"""Putting a result right. The report that is replaced stays readable, and the record still replays."""

from datetime import datetime
from typing import Literal

import msgspec

from games.actions import attendance, clock, tell, texts, turns
from games.actions.locking import Held, lock_as_gm
from games.actions.refusals import BadOrder, Refused, Stale
from games.engine.adjustments import Ending, Refund, adjust
from games.engine.errors import OrderError, SetupError
from games.engine.protocol import ORDER_LIMIT
from games.models import Game, Occupant, StandingOrders, Turn, TurnRef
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
        deadline, had_ended = _later_deadline(held), held.game.turn_id is None
        excused = held.game.excuses().get(old.number, frozenset())
        coming_note = held.game.turn.note if held.game.turn else ""
        _supersede(held, old, reason)
        if order:
            order, refusal = held.rules.for_filing(held.state, actor, order)
            (reading,) = held.rules.review(held.state, actor, [order])
            if isinstance(fault := refusal or reading, OrderError) and not insist:
                raise BadOrder(fault)
        orders = {ruling["actor"]: ruling["ordered"] for ruling in old.rulings} | {actor: order or None}
        turn = Turn(
            game=held.game,
            number=old.number,
            revision=old.revision + 1,
            is_correction=True,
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
        _readjust(held, old, turn)
        held.log(f"Ran turn {old.number} again, with {actor}’s order as “{order or 'NMR'}”. Reason: {reason}")
        if had_ended and held.rules.outcome(held.state) is None:
            _revive(held)
        turns.carry_on(held, turn, deadline, corrected=True)
        if held.game.turn and coming_note:
            held.turn.note = coming_note
            held.turn.save(update_fields=["note"])
        news = f"Turn {old.number} has been run again with a changed order. The GM’s reason: {reason}"
        _follow_up(held, news, [turn])


def take_back_turn(game_id: int, gm: User, ref: TurnRef, reason: str) -> None:
    """Reopen the latest turn of a game that is played one at a time.

    A computer would play its turn again at once, so this goes back through theirs to a person's.
    """
    with lock_as_gm(game_id, gm) as held:
        game, reason = held.game, texts.reason(reason)
        _latest(held, ref)
        if game.info.simultaneous:
            raise Refused(
                "The orders have been revealed, so the turn cannot be reopened. Correct an order instead."
            )
        taken = turns_to_take_back(game)
        if not taken:
            raise Refused("Only computers have played so far, and they would play again at once.")
        had_ended = game.turn_id is None
        for old in taken:
            _supersede(held, old, reason)
            game.orders.filter(turn_number=old.number).update(void=True)
            game.adjustments.filter(after=old.number - 1, data__kind="excuse").delete()
            # The turn's own seed may be public, if an earlier correction revived the game.
            game.seeds.filter(after=old.number).update(after=old.number - 1)
            _readjust(held, old, None)
        first, many = taken[-1].number, len(taken) > 1
        which = f"turns {first} to {ref.number}" if many else f"turn {first}"
        held.log(f"Took back {which}. Reason: {reason}")
        if had_ended:
            _revive(held)
        turns.open_turn(held, game.schedule.deadline(held.now), corrected=True)
        were = "have been taken back, and their orders" if many else "has been taken back, and its order"
        _follow_up(held, f"{which.capitalize()} {were} set aside. The GM’s reason: {reason}", [])


def turns_to_take_back(game: Game) -> list[Turn]:
    """The latest turn that a person is there to play again, and those since, newest first."""
    computers = set(game.seats.filter(occupant__kind=Occupant.Kind.COMPUTER).values_list("name", flat=True))
    taken = []
    for turn in game.turns.published().filter(number__gt=0).order_by("-number").iterator(20):
        taken.append(turn)
        if set(turn.to_play.values()) - computers:
            return taken
    return []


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
        turn.updated_at = held.now
        turn.save(update_fields=["waived", "updated_at"])
        _show_refunds(held)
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


def _show_refunds(held: Held) -> None:
    """The latest report's table takes in the fines waived since, or it would contradict the result."""
    game = held.game
    if game.adjustments.filter(after=game.turns_played, data__kind="refund").exists():
        latest = game.turns.published().filter(number=game.turns_played)
        latest.update(position=game.position, standings=game.standings, updated_at=held.now)


def _follow_up(held: Held, news: str, reports: list[Turn]) -> None:
    """What every correction ends with: the figures, the seats on offer, the log and the notices."""
    game = held.game
    _show_refunds(held)
    runs = {seat.name: seat.occupant.nmrs_in_a_row for seat in held.seats if seat.occupant}
    attendance.recount(held)
    # An empty seat may need offering again, if the correction has undone the game's end.
    worse = [s.name for s in held.seats if s.occupant is None or s.occupant.nmrs_in_a_row > runs[s.name]]
    attendance.review_offers(held, worse)
    clock.log_deadline(held)
    tell.with_reports(held, "a correction", news, reports)
    if game.turn is not None:
        kept = game.orders.filter(turn_number__gte=game.turn.number, void=False)
        senders = set(kept.values_list("occupant", flat=True))
        senders.update(StandingOrders.objects.filter(occupant__game=game).values_list("occupant", flat=True))
        tell.about_orders(
            held,
            [seat for seat in held.seats if seat.occupant_id in senders],
            tell.Kind.ORDER_TROUBLE,
            "check your order",
            "A correction has changed the position. Your order is kept, but see that it still suits.",
        )
    tell.what_next(held, unless_told_by=tell.Kind.REPORT)


def _later_deadline(held: Held) -> datetime:
    """After a correction everyone has a full turn's time, or what they had if that was more."""
    return max(held.game.schedule.deadline(held.now), clock.present_deadline(held))


def _fine(turn: Turn, actor: str) -> int:
    return sum(ruling["fines"] for ruling in turn.rulings if ruling["actor"] == actor)
