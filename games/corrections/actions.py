"""Putting a result right. The report that is replaced stays readable, and the record still replays."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

import msgspec

from games.core import notify, validation
from games.core.errors import BadOrder, Refused, Stale, setup_errors_refused
from games.core.locking import LockedGame, lock_as_gm
from games.core.news import post
from games.deadlines.steps import current_deadline, log_deadline
from games.engine.adjustments import Amendment, Refund, adjust
from games.engine.errors import OrderError, SetupError
from games.engine.protocol import Verdict
from games.house_rules.steps import rewind
from games.models import Game, Occupant, Seed, StandingOrders, Turn, TurnRef
from games.seats.steps import recount_nmrs, review_offers
from games.turns.steps import (
    adjudicate,
    drop_open_turn,
    enact_amendments,
    end_early,
    new_seed,
    open_next_or_finish,
    open_turn,
    publish_turn,
    record_adjustment,
)
from nomicweb.players.models import User


def rerun_turn(
    game_id: int, gm: User, ref: TurnRef, actor: str, text: str, reason: str, *, insist: bool = False
) -> None:
    """Change one order of the latest turn (to an NMR, if `text` is empty) and run it with the same draws."""
    with lock_as_gm(game_id, gm) as locked:
        info = locked.game.info
        reason, order = validation.reason(reason), validation.order(text, info, required=False)
        old = latest_turn(locked, ref)
        if actor not in old.to_play:
            raise Refused(f"{actor} did not play in turn {old.number}.")
        if order:
            rules = locked.game.rules(old.number)
            before = rules.restore(old.before or {})
            order, refusal = rules.for_filing(before, actor, order)
            (reading,) = rules.review(before, actor, [order])
            if isinstance(fault := refusal or reading, OrderError) and not insist:
                raise BadOrder(fault)
        # Free text may be long, or private.
        change = "entry changed" if order and info.free_text else f"order as “{order or 'NMR'}”"
        locked.log(f"Ran turn {old.number} again, with {actor}’s {change}. Reason: {reason}")
        news = f"Turn {old.number} has been run again with a changed order. The GM’s reason: {reason}"
        run_again(locked, old, {actor: order or None}, locked.game.verdict_on(old.number), reason, news)


def run_again(
    locked: LockedGame,
    old: Turn,
    changes: Mapping[str, str | None],
    verdict: Verdict | None,
    reason: str,
    news: str,
) -> None:
    """Replace the latest turn by one with those orders changed and, in a hand-run game, that verdict."""
    deadline, had_ended = _later_deadline(locked), locked.game.turn_id is None
    excused, time_left = locked.game.excuses().get(old.number, frozenset()), locked.game.time_left
    coming_note = locked.game.turn.note if locked.game.turn else ""
    _supersede(locked, old, reason)
    orders = {ruling["actor"]: ruling["ordered"] for ruling in old.rulings} | dict(changes)
    turn = Turn(
        game=locked.game,
        number=old.number,
        revision=old.revision + 1,
        is_correction=True,
        is_imported=old.is_imported,
        round=old.round,
        to_play=old.to_play,
        opened_at=old.opened_at,
        deadline=old.deadline,
        closed_at=old.closed_at,
        note=old.note,
        played_orders={actor: pk for actor, pk in old.played_orders.items() if actor not in changes},
        entered_by_gm=sorted({*old.entered_by_gm, *changes}),
    )
    publish_turn(locked, turn, adjudicate(locked, turn, orders, excused, verdict))
    _readjust(locked, old, turn)
    if had_ended and locked.rules.outcome(locked.state) is None:
        _revive(locked)
    open_next_or_finish(locked, turn, deadline, corrected=True)
    if locked.game.turn is None:
        locked.game.time_left = time_left
    elif coming_note:
        locked.turn.note = coming_note
        locked.turn.save(update_fields=["note"])
    _follow_up(locked, news, [turn])


def take_back_turn(game_id: int, gm: User, ref: TurnRef, reason: str) -> None:
    """Reopen the latest turn of a game that is played one at a time.

    A computer would play its turn again at once, so this goes back through theirs to a person's.
    """
    with lock_as_gm(game_id, gm) as locked:
        reason = validation.reason(reason)
        latest_turn(locked, ref)
        if locked.game.info.simultaneous:
            raise Refused(
                "The orders have been revealed, so the turn cannot be reopened. Correct an order instead."
            )
        taken = turns_to_take_back(locked.game)
        if not taken:
            raise Refused("Only computers have played so far, and they would play again at once.")
        take_back(locked, taken, reason)


def take_back(locked: LockedGame, taken: list[Turn], reason: str) -> None:
    """For a GM or a ballot. `taken` is the latest turns, newest first."""
    game, had_ended = locked.game, locked.game.turn_id is None
    for old in taken:
        _supersede(locked, old, reason)
        game.orders.filter(turn_number=old.number).update(void=True)
        game.adjustments.filter(after=old.number - 1, data__kind__in=["excuse", "draw"]).delete()
        # The turn's own seed may be public, if an earlier correction revived the game.
        Seed.objects.filter(game=game, after=old.number).update(after=old.number - 1)
        _readjust(locked, old, None)
    first, many = taken[-1].number, len(taken) > 1
    which = f"turns {first} to {taken[0].number}" if many else f"turn {first}"
    locked.log(f"Took back {which}. Reason: {reason}")
    if had_ended:
        _revive(locked)
    open_turn(locked, game.schedule.deadline(locked.now), corrected=True)
    were = "have been taken back, and their orders" if many else "has been taken back, and its order"
    _follow_up(locked, f"{which.capitalize()} {were} set aside. {locked.decider}’s reason: {reason}", [])


def turns_to_take_back(game: Game, player: str = "") -> list[Turn]:
    """That player's latest turn, or by default any person's, and those since, newest first."""
    people = game.seats.exclude(occupant__kind=Occupant.Kind.COMPUTER).values_list("name", flat=True)
    wanted, taken = {player} if player else set(people), []
    for turn in game.turns.published().filter(number__gt=0).order_by("-number").iterator(20):
        taken.append(turn)
        if wanted & set(turn.to_play.values()):
            return taken
    return []


def waive_fine(game_id: int, gm: User, ref: TurnRef, actor: str, reason: str) -> None:
    """Give back what an actor was fined in any published turn."""
    with lock_as_gm(game_id, gm) as locked:
        game, reason = locked.game, validation.reason(reason)
        turn = game.turns.published().filter(number=ref.number, revision=ref.revision).first()
        if turn is None or not _fine(turn, actor) or actor in turn.waived:
            raise Refused(f"{actor} has no fine to waive in turn {ref.number}.")
        player, amount = turn.to_play[actor], _fine(turn, actor)
        refund = Refund(after=game.turns_played, player=player, actor=actor, turn=turn.number, amount=amount)
        with setup_errors_refused():
            locked.move_to(adjust(locked.rules, locked.state, refund).state)
        record_adjustment(locked, refund)
        turn.waived.append(actor)
        turn.updated_at = locked.now
        turn.save(update_fields=["waived", "updated_at"])
        _show_refunds(locked)
        locked.log(f"Waived {player}’s fine of {amount} in turn {turn.number}. Reason: {reason}")
        if outcome := locked.rules.outcome(locked.state):
            game.winners, game.outcome = list(outcome.winners), outcome.reason
        news = f"The GM has waived {player}’s fine in turn {turn.number}: {reason}\n\n{game.outcome}".rstrip()
        notify.everyone(locked, notify.Kind.MESSAGE, "a fine is waived", news)


def end_game(
    game_id: int, gm: User, ref: TurnRef, result: Literal["drawn", "abandoned"], reason: str
) -> None:
    """End a game in play. Its pending orders are never revealed."""
    with lock_as_gm(game_id, gm) as locked:
        locked.named_turn(ref)
        locked.log(f"Ended the game as {result}. Reason: {validation.reason(reason)}")
        end_early(locked, result)
        notify.what_next(locked)


def latest_turn(locked: LockedGame, ref: TurnRef) -> Turn:
    game = locked.game
    turn = game.turns.published().filter(number=game.turns_played, number__gt=0).first()
    if turn is None or turn.ref != ref:
        raise Stale(
            f"Only the latest turn can be corrected, and turn {ref.number} as you saw it is not that."
        )
    if game.adjustments.filter(data__kind="end").exists():
        raise Refused("The game was ended early, so its turns stand.")
    if game.awaits_ruling:
        raise Refused(f"Turn {turn.number + 1} has closed since. Put this right in your ruling on that turn.")
    return turn


def _supersede(locked: LockedGame, turn: Turn, reason: str) -> None:
    """Mark a report as replaced, and go back to the position before it."""
    turn.status, turn.correction = Turn.Status.SUPERSEDED, reason
    turn.save(update_fields=["status", "correction"])
    drop_open_turn(locked)
    rewind(locked, turn.number)
    locked.move_to(locked.rules.restore(turn.before or {}))
    locked.game.turns_played = turn.number - 1


def _readjust(locked: LockedGame, old: Turn, new: Turn | None) -> None:
    """Apply again what the GM did after the replaced turn. A waiver follows its fine, or lapses with it."""
    for row in locked.game.adjustments.filter(after=old.number):
        adjustment = msgspec.structs.replace(row.value, after=locked.game.turns_played)
        row.delete()
        if isinstance(adjustment, Amendment):  # It is waiting for its round again.
            if new is not None:
                enact_amendments(locked)
            continue
        if isinstance(adjustment, Refund) and adjustment.turn == old.number:
            if new is None or not _fine(new, adjustment.actor):
                continue
            adjustment = msgspec.structs.replace(adjustment, amount=_fine(new, adjustment.actor))
            new.waived.append(adjustment.actor)
        try:
            locked.move_to(adjust(locked.rules, locked.state, adjustment).state)
        except SetupError as error:
            raise Refused(f"The correction would undo something done since: {error}") from error
        record_adjustment(locked, adjustment)


def _revive(locked: LockedGame) -> None:
    game = locked.game
    game.status = Game.Status.RUNNING if game.time_left is None else Game.Status.PAUSED
    game.finished_at, game.winners, game.outcome = None, [], ""
    new_seed(locked)
    locked.log(f"The old seed is public, so the game goes on with a new one, whose hash is {game.seed_hash}.")


def _show_refunds(locked: LockedGame) -> None:
    """The latest report's table takes in the fines waived since, or it would contradict the result."""
    game = locked.game
    if game.adjustments.filter(after=game.turns_played, data__kind="refund").exists():
        latest = game.turns.published().filter(number=game.turns_played)
        latest.update(position=game.position, standings=game.standings, updated_at=locked.now)


def _follow_up(locked: LockedGame, news: str, reports: list[Turn]) -> None:
    """What every correction ends with: the figures, the seats on offer, the log and the notices."""
    game = locked.game
    _show_refunds(locked)
    runs = {seat.name: seat.occupant.nmrs_in_a_row for seat in locked.seats if seat.occupant}
    recount_nmrs(locked)
    # An empty seat may need offering again, if the correction has undone the game's end.
    worse = [s.name for s in locked.seats if s.occupant is None or s.occupant.nmrs_in_a_row > runs[s.name]]
    review_offers(locked, worse)
    log_deadline(locked)
    notify.with_reports(locked, "a correction", news, reports)
    post(locked, news)
    if game.turn is not None:
        kept = game.orders.filter(turn_number__gte=game.turn.number, void=False)
        senders = set(kept.values_list("occupant", flat=True))
        senders.update(StandingOrders.objects.filter(occupant__game=game).values_list("occupant", flat=True))
        notify.about_orders(
            locked,
            [seat for seat in locked.seats if seat.occupant_id in senders],
            notify.Kind.ORDER_TROUBLE,
            "check your order",
            "A correction has changed the position. Your order is kept, but see that it still suits.",
        )
    notify.what_next(locked, unless_told_by=notify.Kind.REPORT)


def _later_deadline(locked: LockedGame) -> datetime:
    """After a correction everyone has a full turn's time, or what they had if that was more."""
    return max(locked.game.schedule.deadline(locked.now), current_deadline(locked))


def _fine(turn: Turn, actor: str) -> int:
    return sum(ruling["fines"] for ruling in turn.rulings if ruling["actor"] == actor)
